// Whether one server's memory, open files and child processes stay flat over many calls.
// Usage: node bench/endurance.js [CALLS]. It reads /proc, so it needs Linux.
import { readdirSync, readFileSync } from "node:fs";
import { startKiwi, temporarySpaces } from "./lib/client.js";
import { median, reportRatio } from "./lib/stats.js";

const CALLS = Number(process.argv[2] ?? 100_000);
// Memory rises and falls by a sixth between collections, so a few samples would be a lottery.
const SAMPLES = 200;

const spaces = temporarySpaces();
for (let at = 0; at < 500; at++) {
  spaces.write(
    `knowledge/n${at}.md`,
    `---\ntitle: Note ${at}\n---\nword${at} topic${at % 20} [[n${at + 1}]]\n`,
  );
}
spaces.write("directives/greet.md", "---\ninputs: [name]\n---\nGreet {name}.\n");
spaces.write("scripts/double.py", "def main(n: int):\n    return 2 * n\n");
const kiwi = await startKiwi(spaces);

const execute = (action, type, id, parameters) =>
  kiwi.call("execute", { action, type, id, parameters });

/** Of each hundred calls, one runs a script, three write, and one fails. */
function nthCall(n) {
  const slot = n % 100;
  if (slot === 0) return execute("run", "script", "double", { n });
  if (slot === 1) return execute("create", "knowledge", `new${n}`, { content: `fresh${n}` });
  if (slot === 2) return execute("update", "knowledge", `new${n - 1}`, { append: "More." });
  if (slot === 3) return execute("delete", "knowledge", `new${n - 2}`, { confirm: true });
  if (slot === 4) return kiwi.call("load", { type: "knowledge", id: `absent${n}` }).catch(() => {});
  if (slot === 5) spaces.write(`knowledge/n${n % 500}.md`, `edited${n} topic1\n`);
  if (slot < 10) return kiwi.call("help", { query: "publish" });
  if (slot < 20) return execute("run", "directive", "greet", { name: `guest ${n}` });
  if (slot < 45) return kiwi.call("load", { type: "knowledge", id: `n${n % 500}` });
  return kiwi.call("search", { query: `topic${n % 20} unseen${n}` });
}

const childrenOf = (pid) =>
  readdirSync(`/proc/${pid}/task`).flatMap((task) =>
    readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").split(" ").filter(Boolean),
  );

const samples = [];
for (let n = 0; n < CALLS; n++) {
  await nthCall(n);
  if ((n + 1) % (CALLS / SAMPLES) !== 0) continue;
  samples.push({
    calls: n + 1,
    megabytes: Math.round(kiwi.residentMegabytes()),
    "open files": readdirSync(`/proc/${kiwi.pid}/fd`).length,
    children: childrenOf(kiwi.pid).length,
  });
}
await kiwi.close();

console.table(samples.filter((_, at) => at % 10 === 9));
// The first quarter is left out: the heap and the caches are still growing to their working size.
const [early, late] = [samples.slice(SAMPLES / 4, SAMPLES / 2), samples.slice(-SAMPLES / 4)];
for (const measure of ["megabytes", "open files", "children"]) {
  const [before, after] = [early, late].map((part) =>
    median(part.map((sample) => sample[measure])),
  );
  reportRatio(`${measure}, last quarter over second`, after === before ? 1 : after / before, 1.1);
}
