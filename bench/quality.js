// How well search ranks, through a real MCP client, on sets of queries with known answers.
import { parseArgs } from "node:util";
import { benchCache, withVectors } from "./lib/cache.js";
import { startKiwi, temporarySpaces } from "./lib/client.js";
import { noteFile, readSets } from "./lib/retrieval.js";

const USAGE = "npm run bench:quality -- DIR [--cache FOLDER] [--skip-hybrid]";
// For keyword, 0.01 below FTS5's own bm25 with stop words, split names and character pairs.
// Hybrid must also never fall more than 0.01 below keyword.
const TARGETS = {
  toole: { keyword: 0.593, hybrid: 0.72 },
  scifact: { keyword: 0.697, hybrid: 0.73 },
  "xquad-zh": { keyword: 0.952 },
};
// These texts say what a tool is for, so they are a note's description and not its body.
const DESCRIPTIONS = ["toole"];

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { cache: { type: "string" }, "skip-hybrid": { type: "boolean" } },
});
const sets = readSets(positionals[0], USAGE);

const sum = (values) => values.reduce((a, b) => a + b, 0);
const mean = (values) => sum(values) / values.length;
const gain = (rank) => 1 / Math.log2(rank + 2);

const ndcg = (found, relevant) =>
  sum(found.slice(0, 10).map((id, rank) => (relevant.includes(id) ? gain(rank) : 0))) /
  sum(relevant.slice(0, 10).map((_, rank) => gain(rank)));

async function scoresOf(queries, spaces, env) {
  const server = await startKiwi(spaces, { env });
  const scores = [];
  for (const { query, relevant } of queries) {
    const { results, notices } = await server.call("search", { query, type: "knowledge" });
    if (notices) console.error(notices.join("\n"));
    const found = results.map(({ id }) => id);
    scores.push(ndcg(found, relevant));
  }
  await server.close();
  return scores;
}

function report(name, ranking, scores, target) {
  const halves = [0, 1].map((half) => mean(scores.filter((_, n) => n % 2 === half)));
  const figures = [mean(scores), ...halves].map((score) => score.toFixed(3).padEnd(12));
  const isMissed = mean(scores) < target;
  const verdict = target ? `at least ${target.toFixed(3)} ${isMissed ? "MISSED" : "holds"}` : "";
  console.log(`${name.padEnd(12)}${ranking.padEnd(10)}${figures.join("")}${verdict}`);
  if (isMissed) process.exitCode = 1;
}

// Settings are chosen on the first, third, fifth… query, and the others are held out.
console.log("set         ranking   nDCG@10     tuned on    held out");
for (const { name, corpus, queries } of sets) {
  const spaces = temporarySpaces();
  const field = DESCRIPTIONS.includes(name) ? "description" : "body";
  for (const { id, title, text } of corpus) {
    spaces.write(`knowledge/${id}.md`, noteFile({ title, [field]: text }));
  }
  const keyword = await scoresOf(queries, spaces);
  report(name, "keyword", keyword, TARGETS[name]?.keyword);
  if (options["skip-hybrid"]) continue;
  const hybrid = await scoresOf(queries, spaces, withVectors(spaces, benchCache(options.cache)));
  report(name, "hybrid", hybrid, Math.max(TARGETS[name]?.hybrid ?? 0, mean(keyword) - 0.01));
}
