// What running a script through MCP costs, and whether a flood of output harms the server.
// Usage: node bench/scripts.js [ROUNDS]
import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { KIWI, startKiwi, temporarySpaces } from "./lib/client.js";
import { realPython } from "./lib/python.js";
import { interleave, reportRatio, summarize, time } from "./lib/stats.js";

const ROUNDS = Number(process.argv[2] ?? 100);
const GIGABYTE = 2 ** 30;

const python = realPython();
const spaces = temporarySpaces();
const TRIVIAL = 'def main():\n    return 1\n\n\nif __name__ == "__main__":\n    print(main())\n';
const trivial = spaces.write("scripts/trivial.py", TRIVIAL);
spaces.write("scripts/sleeper.py", "import time\n\ntime.sleep(3600)\n");
spaces.write(
  "scripts/flood.py",
  `lines = ("x" * 63 + "\\n") * 1024\nfor _ in range(${GIGABYTE / 65536}):\n    print(lines, end="")\n`,
);
spaces.write("knowledge/tides.md", "High water is at noon.");

const kiwi = await startKiwi(spaces, {
  env: { KIWI_PYTHON: python, BENCH_TOKEN: "a-secret-to-look-for" },
});
const run = (id, parameters) =>
  kiwi.call("execute", { action: "run", type: "script", id, parameters });
const search = () => kiwi.call("search", { query: "water" });
const show = (label, { median, p95 }) =>
  console.log(`${label}: median ${median.toFixed(1)} ms, p95 ${p95.toFixed(1)} ms`);

async function compareWithBare(label, paused) {
  const contenders = {
    bare: () => promisify(execFile)(python, [trivial]),
    kiwi: () => run("trivial"),
  };
  const samples = { bare: [], kiwi: [] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, work] of Object.entries(contenders)) {
      // Until the interpreter that Kiwi starts for its next run no longer competes for a core.
      await sleep(name === "bare" ? 100 : 0);
      if (name === "kiwi" && !paused) await work();
      samples[name].push(await time(work));
    }
  }
  const [bare, through] = [summarize(samples.bare), summarize(samples.kiwi)];
  show("bare", bare);
  show(`through MCP, ${label}`, through);
  reportRatio(`a trivial script ${label}, against bare`, through.median / bare.median, 1.5);
}

/** The same script under `trust: all`. It has no target: no interpreter is started ahead for it. */
async function compareConfined() {
  const strict = temporarySpaces();
  strict.write("scripts/trivial.py", TRIVIAL);
  mkdirSync(strict.userPath);
  writeFileSync(join(strict.userPath, "config.yaml"), "trust: all\n");
  const env = { ...strict.env, KIWI_PYTHON: python };
  execFileSync(process.execPath, [KIWI, "approve", "script", "trivial", "--yes"], {
    cwd: strict.project,
    env,
  });
  const server = await startKiwi(strict, { env });
  try {
    const { bare, confined } = await interleave(
      {
        bare: () => promisify(execFile)(python, [trivial]),
        async confined() {
          const reply = await server.call("execute", {
            action: "run",
            type: "script",
            id: "trivial",
          });
          if (!reply.confined) throw new Error("The script ran unconfined.");
        },
      },
      { rounds: ROUNDS },
    );
    show("bare", bare);
    show("through MCP, confined", confined);
    console.log(
      `a trivial confined script, against bare: ${(confined.median / bare.median).toFixed(2)}`,
    );
  } finally {
    await server.close();
  }
}

async function flood() {
  const { idle } = await interleave({ idle: search });
  for (let sleeper = 0; sleeper < 4; sleeper++) await run("sleeper", { _wait: 0 });
  const before = kiwi.residentMegabytes();
  let peak = before;
  let reply;
  const flooding = run("flood", { _wait: 3600 }).then((answer) => {
    reply = answer;
  });
  const searches = [];
  while (!reply) {
    searches.push(await time(search));
    peak = Math.max(peak, kiwi.residentMegabytes());
    await Promise.race([flooding, sleep(20)]);
  }
  if (statSync(reply.output_path).size !== GIGABYTE) throw new Error("Some output was lost.");
  show("a search, idle", idle);
  show("a search, while four scripts sleep and one prints 1 GB", summarize(searches));
  console.log(`1 GB was masked and spooled in ${(reply.duration_ms / 1000).toFixed(1)} s`);
  reportRatio("the server's growth in MB", peak - before, 50);
}

try {
  await run("trivial");
  await compareWithBare("after a pause", true);
  await compareWithBare("straight after another", false);
  await compareConfined();
  await flood();
} finally {
  await kiwi.close();
}
