// A search inside one of three contexts beside the same search of all three, at the library.
import { createKiwi } from "../packages/core/dist/index.js";
import { multiContext } from "../packages/multi-context/dist/index.js";
import { temporarySpaces } from "./lib/client.js";
import { largestOf, notesFrom, readSets } from "./lib/retrieval.js";
import { interleave, reportRatio } from "./lib/stats.js";

const CONTEXTS = ["first", "second", "third"];
const DOCUMENTS = 30;
const PASSAGES = 100;
const PASSAGE_LENGTH = 700;

const set = largestOf(readSets(process.argv[2], "npm run bench:scoped -- DIR"));
const { project, userPath, cachePath } = temporarySpaces();
const kiwi = createKiwi({ handlers: [multiContext()], userPath, cachePath, projectPath: project });
const create = (type, id, parameters) => kiwi.execute({ action: "create", type, id, parameters });

// A short section under a heading of its own is one passage.
const sections = notesFrom(set, CONTEXTS.length * DOCUMENTS * PASSAGES).map(
  ({ title, body }) => `## ${title}\n\n${body.slice(0, PASSAGE_LENGTH)}\n`,
);
for (const context of CONTEXTS) await create("context", context, {});
for (let n = 0; sections.length > 0; n++) {
  const content = sections.splice(0, PASSAGES).join("\n");
  await create("document", `document-${n}`, { content, contexts: [CONTEXTS[n % CONTEXTS.length]] });
}

const queries = set.queries.map(({ query }) => query);
const search = (round, more) =>
  kiwi.search({ query: queries[round % queries.length], type: "document", ...more });

const scoresOf = ({ results }) =>
  new Map(results.map(({ id, offset, relevance_score }) => [`${id} ${offset}`, relevance_score]));
let compared = 0;
for (let round = 0; round < queries.length; round++) {
  const everywhere = scoresOf(await search(round, { limit: 100 }));
  for (const [passage, score] of scoresOf(await search(round, { context: "first" }))) {
    if (!everywhere.has(passage)) continue;
    if (everywhere.get(passage) !== score) throw new Error(`The scores of ${passage} differ.`);
    compared++;
  }
}
console.log(`${compared} results have the same score scoped as unscoped.`);

const timings = await interleave(
  {
    unscoped: (round) => search(round),
    scoped: (round) => search(round, { context: CONTEXTS[round % CONTEXTS.length] }),
  },
  { rounds: 900 },
);
for (const [name, { median, p95 }] of Object.entries(timings)) {
  console.log(`${name}: median ${median.toFixed(2)} ms, p95 ${p95.toFixed(2)} ms`);
}
reportRatio("scoped / unscoped", timings.scoped.median / timings.unscoped.median, 0.75);
await kiwi.close();
