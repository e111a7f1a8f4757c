import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { sandbox, writeFiles } from "./helpers/sandbox.js";

const checked = (checks: string): string =>
  `---\nchecks: ${checks}\n---\n1. **Run the tests.** All of them.\n2. Ship.\n`;

async function serve(options: Parameters<typeof sandbox>[0]) {
  const box = sandbox(options);
  const server = await box.serve();
  const act = async (action: string, id: string, parameters = {}) =>
    (await server.call("execute", { action, type: "directive", id, parameters })).reply;
  return { box, act };
}

it("counts a step only once its check has succeeded, with the inputs that the check declares", async () => {
  const { box, act } = await serve({
    project: {
      "directives/it.md": checked("{run the tests: script:verdict, 2: [tool:absent]}"),
      "scripts/verdict.py":
        "import json\ndef main(file: str):\n    return json.load(open(file))\nif __name__ == '__main__':\n    raise SystemExit(main('a'))",
    },
    user: { "config.yaml": "limits: {concurrent_runs: 1}" },
  });
  const started = await act("start", "it", { file: "verdict.json", other: 1 });
  const advanceOn = (verdict: string) => {
    writeFileSync(join(box.project, "verdict.json"), verdict);
    return act("advance", "it", { step: 1 });
  };

  expect(started.missing_dependencies).toEqual(["tool:absent"]);
  expect(await advanceOn("{")).toMatchObject({
    code: "run_failed",
    traceback: expect.stringContaining("JSONDecodeError"),
  });
  expect(await advanceOn("false")).toMatchObject({ code: "run_failed", result: false });
  expect(await advanceOn('{"ok": false}')).toMatchObject({ code: "run_failed", step: 1 });
  for (const no of ['[false, "why"]', '{"ok": 0}', "1"])
    expect(await advanceOn(no), no).toMatchObject({ code: "run_failed" });
  expect((await act("resume", "it")).done).toEqual([]);
  expect((await advanceOn("null")).step.number).toBe(2);
  expect((await advanceOn("false")).repeated).toBe(true);
  expect(await act("advance", "it", { step: 2 })).toMatchObject({
    code: "run_failed",
    check_code: "not_found",
  });

  for (const checks of [
    "{tests: script:a}",
    "{3: script:a}",
    "{1: a}",
    "{1: directive:it}",
    "{1: }",
    "script:a",
  ]) {
    writeFiles(box.project, { ".ai/directives/bad.md": checked(checks) });
    expect((await act("start", "bad")).code, checks).toBe("invalid_item");
  }
});

it("can abandon a run while its check is under way", async () => {
  const { box, act } = await serve({
    project: {
      "directives/it.md": checked("{1: script:wait}"),
      "scripts/wait.py":
        "import os, time\ndef main():\n    open('busy', 'w')\n    while os.path.exists('busy'): time.sleep(0.02)",
    },
  });
  const busy = join(box.project, "busy");
  await act("start", "it");
  const advancing = act("advance", "it", { step: 1 });
  await vi.waitUntil(() => existsSync(busy), { timeout: 60_000 });

  expect((await act("abandon", "it")).status).toBe("abandoned");
  rmSync(busy);
  expect((await advancing).code).toBe("conflict");
});

it("does not let a later file of the same name lend its rights to a run's checks", async () => {
  const text = checked("{1: script:mine}");
  const { box, act } = await serve({
    user: {
      "directives/it.md": text,
      "scripts/mine.py": "def main():\n    open('ran', 'w')",
      "kiwi.lock": `format: 2\nitems:\n  directive:it: { version: abc1234, hash: "${"a".repeat(64)}", from: someone/skills, path: it.md }\n`,
    },
  });
  const { run_id } = await act("start", "it");
  // The very same bytes are now the user's own.
  rmSync(join(box.userPath, "kiwi.lock"));

  expect(await act("advance", "it", { step: 1, run_id })).toMatchObject({
    code: "run_failed",
    check_code: "forbidden",
  });
  expect(existsSync(join(box.project, "ran"))).toBe(false);
  const own = await act("start", "it");
  expect((await act("advance", "it", { step: 1, run_id: own.run_id })).step.number).toBe(2);
});

it("follows a check that is moved, and takes it along when it is published", async () => {
  const box = sandbox({
    project: {
      "directives/it.md": checked("{1: script:green, Ship: [script: green]}"),
      "scripts/green.py": "def main():\n    return True\n",
    },
  });
  const { execute, load } = await box.serve();

  await execute({ action: "move", type: "script", id: "green", parameters: { to: "passes" } });
  const parameters = { with_dependencies: true };
  await execute({ action: "publish", type: "directive", id: "it", parameters });

  const { metadata } = await load({ type: "directive", id: "it" });
  expect(metadata.checks).toEqual({ 1: "script:passes", Ship: [{ script: "passes" }] });
  expect((await load({ type: "script", id: "passes", source: "registry" })).version).toBe("1.0.0");
});
