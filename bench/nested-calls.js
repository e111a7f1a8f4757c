// A call from inside a script beside the same call over MCP, and what the means to make one costs a
// script that does not.
// Usage: node bench/nested-calls.js [EARLIER_CLONE], where that is a built clone without `import kiwi`
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MIRROR } from "../test/helpers/mirror-server.js";
import { KIWI, startKiwi, startServer, temporarySpaces } from "./lib/client.js";
import { realPython } from "./lib/python.js";
import { median, reportRatio, time } from "./lib/stats.js";

const [earlier] = process.argv.slice(2);
const TURNS = 10;
const env = { KIWI_PYTHON: realPython() };
const TRIVIAL = "def main():\n    return 1\n";
const run = (type, id, parameters) => ({ action: "run", type, id, parameters });

/** Each with its arguments over MCP, the same in Python, and how many calls make one turn. */
const CALLS = {
  search: ["search", { query: "water", detail: "full" }, 'kiwi.search("water")', 100],
  load: ["load", { type: "knowledge", id: "n1" }, 'kiwi.load("knowledge", "n1")', 100],
  "a connected tool": [
    "execute",
    run("tool", "mirror__as_text", { value: 1 }),
    'kiwi.run("tool", "mirror__as_text", value=1)',
    100,
  ],
  "a script": ["execute", run("script", "trivial"), 'kiwi.run("script", "trivial")', 15],
};

const TIMER = `import time, kiwi

def main(code: str, count: int):
    call, samples = eval(f"lambda: {code}"), []
    for _ in range(count):
        start = time.perf_counter()
        call()
        samples.append((time.perf_counter() - start) * 1000)
    return samples
`;

async function compareWithMcp() {
  const spaces = temporarySpaces();
  spaces.write("scripts/trivial.py", TRIVIAL);
  spaces.write("scripts/timer.py", TIMER);
  for (let n = 0; n < 100; n++) spaces.write(`knowledge/n${n}.md`, `High water is at ${n} past.`);
  const kiwi = await startKiwi(spaces, { env });
  try {
    await kiwi.call("execute", {
      action: "connect",
      type: "tool",
      id: "mirror",
      parameters: MIRROR,
    });
    for (const [label, [tool, input, code, count]] of Object.entries(CALLS)) {
      const [outside, inside] = [[], []];
      for (let turn = 0; turn < TURNS; turn++) {
        for (let n = 0; n < count; n++) outside.push(await time(() => kiwi.call(tool, input)));
        inside.push(
          ...(await kiwi.call("execute", run("script", "timer", { code, count }))).result,
        );
      }
      const [nested, overMcp] = [inside, outside].map((all) => median(all.slice(count)));
      const figures = `${nested.toFixed(2)} ms against ${overMcp.toFixed(2)} over MCP`;
      reportRatio(`${label} from a script, ${figures}`, nested / overMcp, 1.5);
    }
  } finally {
    await kiwi.close();
  }
}

async function compareWithEarlier() {
  const servers = [];
  for (const program of [join(earlier, "apps/mcp-server/bin/kiwi.js"), KIWI]) {
    const spaces = temporarySpaces();
    spaces.write("scripts/trivial.py", TRIVIAL);
    const args = [program, "serve", "--project", spaces.project];
    servers.push(await startServer({ args, env: { ...spaces.env, ...env } }));
  }
  const samples = servers.map(() => ({ "after a pause": [], "straight after another": [] }));
  for (let round = 0; round < 150; round++) {
    for (const at of round % 2 ? [0, 1] : [1, 0]) {
      // Until the interpreter that the other started ahead no longer competes for a core.
      await sleep(60);
      for (const list of Object.values(samples[at]))
        list.push(await time(() => servers[at].text("execute", run("script", "trivial"))));
    }
  }
  await Promise.all(servers.map((server) => server.close()));
  for (const when of Object.keys(samples[0])) {
    const [before, now] = samples.map((each) => median(each[when]));
    const figures = `${now.toFixed(2)} ms against ${before.toFixed(2)} before`;
    // The twentieth is room for noise.
    reportRatio(`a script without kiwi ${when}, ${figures}`, now / before, 1.05);
  }
}

await compareWithMcp();
if (earlier) await compareWithEarlier();
