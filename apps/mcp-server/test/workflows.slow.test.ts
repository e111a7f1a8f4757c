import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { sandbox } from "./helpers/sandbox.js";

const KILL = fileURLToPath(new URL("helpers/kill.cjs", import.meta.url));
const project = { "directives/release.md": "1. Bump to {version}.\n2. Tag.\n" };
const call = (action: string, parameters = {}) => ({
  action,
  type: "directive",
  id: "release",
  parameters,
});

it.each([1, 2])(
  "goes on from another process after a kill at each instant of step %i",
  async (step) => {
    const box = sandbox({ project });
    const server = await box.serve();
    const NODE_OPTIONS = `${box.env.NODE_OPTIONS ?? ""} --require ${JSON.stringify(KILL)}`;
    const seen = new Set<number>();

    for (let instant = 1; ; instant++) {
      const { run_id } = await server.execute(call("start", { version: "1.4.0" }));
      if (step === 2) await server.execute(call("advance", { step: 1, note: "note 1" }));
      const note = `note ${step}`;
      const env = { NODE_OPTIONS, KILL_AT: String(instant) };
      const { status } = await box.cli(["advance", "release", String(step), "--note", note], {
        env,
      });
      if (status === 0) break;
      expect(status).toBeNull();

      const { inputs, done, notices } = await server.execute(call("resume", { run_id }));
      seen.add(done.length);
      expect({ inputs, notices }).toEqual({ inputs: { version: "1.4.0" } });
      await server.execute(call("advance", { step, note }));
      await server.execute(call("advance", { step: 2, note: "note 2" }));
      expect(await server.execute(call("resume", { run_id }))).toMatchObject({
        status: "done",
        done: [{ note: "note 1" }, { note: "note 2" }],
      });
    }
    expect([...seen]).toEqual([step - 1, step]);
  },
);

it("moves one step when four servers advance at once, and keeps all their notes", async () => {
  const steps = Array.from({ length: 10 }, (_, at) => at + 1);
  const box = sandbox({
    project: { "directives/release.md": steps.map((step) => `${step}. Work.`).join("\n") },
  });
  const servers = await Promise.all([0, 1, 2, 3].map(() => box.serve()));
  const { run_id } = await box.json(["start", "release"]);

  for (const step of steps) {
    const replies = await Promise.all(
      servers.map((server, at) => server.execute(call("advance", { step, note: `by ${at}` }))),
    );
    expect(replies.map((reply) => reply.step?.number ?? reply.status)).toEqual(
      Array(4).fill(step < 10 ? step + 1 : "done"),
    );
    expect(replies.filter(({ repeated }) => !repeated)).toHaveLength(1);
  }
  const { done } = await box.json(["resume", "--run", run_id]);
  for (const { note } of done)
    expect(note.split("\n").sort()).toEqual(["by 0", "by 1", "by 2", "by 3"]);
});

it("tells a new conversation and a person of an open run, even in a library that is now empty", async () => {
  const box = sandbox({ project });
  const { run_id } = await box.json(["start", "directive", "release", "version=1.10"]);
  rmSync(join(box.project, ".ai/directives/release.md"));
  const input = JSON.stringify({
    hook_event_name: "SessionStart",
    source: "compact",
    cwd: box.project,
  });

  expect((await box.cli(["hook", "claude-code"], { input })).stdout).toContain(run_id);
  expect((await box.cli(["runs"])).stdout).toMatch(new RegExp(`${run_id} +release .* 1 of 2`));
  expect((await box.cli(["resume", "release"])).stdout).toContain("Bump to 1.10.");
  expect((await box.cli(["advance", "release"])).status).toBe(2);
  expect((await box.json(["abandon", "release"])).status).toBe("abandoned");
});
