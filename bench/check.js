// How long does `kiwi check` take beside the first index, on a fresh clone and with the index there?
// Usage: node bench/check.js [ITEMS] [ROUNDS]
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { KIWI, temporarySpaces } from "./lib/client.js";
import { interleave, reportRatio } from "./lib/stats.js";

const ITEMS = Number(process.argv[2] ?? 10_000);
const ROUNDS = Number(process.argv[3] ?? 3);
/** Every hundredth note has a dead link, so that the cost of a finding counts too. */
const DEAD_EVERY = 100;

let seed = 1;
function random() {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}
/** A few words are common and most are rare, as in real text. */
const words = (count) =>
  Array.from({ length: count }, () => `w${Math.floor(20_000 ** random()).toString(36)}`).join(" ");

const NOTES = Math.floor(ITEMS * 0.8);
const SCRIPTS = Math.floor((ITEMS - NOTES) / 2);
const spaces = temporarySpaces();
for (let n = 0; n < NOTES; n++) {
  const [next, far] = [(n + 1) % NOTES, (n * 7 + 3) % NOTES];
  const text = [
    `---\ntitle: ${words(4)}\ntags: [topic${n % 50}]\n---`,
    `${words(75)} See [[note-${next}]] and [more](../area-${far % 20}/note-${far}.md).`,
    `${words(75)}${n % DEAD_EVERY === 0 ? ` [[gone-${n}]]` : ""}`,
    n % 3 === 0 ? "```sh\nmake all\n```\n" : "",
  ];
  spaces.write(`knowledge/area-${n % 20}/note-${n}.md`, text.join("\n\n"));
}
for (let n = 0; n < SCRIPTS; n++)
  spaces.write(
    `scripts/sum_${n}.py`,
    `"""${words(12)}"""\n\ndef main(a: int):\n    return a + ${n}\n`,
  );
for (let n = 0; n < ITEMS - NOTES - SCRIPTS; n++) {
  const header = `---\ndescription: ${words(8)}\ndepends: ["script:sum_${n % SCRIPTS}"]\n---`;
  spaces.write(`directives/task-${n}.md`, `${header}\n\n1. Read [[note-${n}]].\n2. ${words(60)}\n`);
}

function kiwi(command, { isFresh }) {
  if (isFresh) rmSync(spaces.cachePath, { recursive: true, force: true });
  const options = { cwd: spaces.project, env: spaces.env, maxBuffer: 2 ** 28 };
  try {
    return JSON.parse(execFileSync(process.execPath, [KIWI, command, "--json"], options));
  } catch ({ stdout }) {
    return JSON.parse(stdout);
  }
}

/** A run that misses something is never timed as a success. */
function check(options) {
  const { items, findings } = kiwi("check", options);
  if (items !== ITEMS || findings.length !== Math.ceil(NOTES / DEAD_EVERY))
    throw new Error(`check read ${items} items, and gave ${findings?.length} findings.`);
}

const { index, fresh, indexed } = await interleave(
  {
    index: () => kiwi("index", { isFresh: true }),
    indexed: () => check({ isFresh: false }),
    fresh: () => check({ isFresh: true }),
  },
  { rounds: ROUNDS, warmUp: 0 },
);
console.log(`first index of ${ITEMS} items: ${index.median.toFixed(0)} ms`);
reportRatio("check of a fresh clone / first index", fresh.median / index.median, 2);
reportRatio("check with the index there / first index", indexed.median / index.median, 2);
