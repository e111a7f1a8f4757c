import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { createKiwi } from "@kiwi/core";
import { KiwiError } from "@kiwi/core/plugin";
import { folderRegistry } from "@kiwi/registry";
import { describe, expect, it, onTestFinished } from "vitest";
import { AGENT, RELEASE, runsKiwi } from "../../test/runs-kiwi.js";
import { directive } from "../index.js";

const version = "1.4.0";

function fileOf(userPath: string, run_id: string): string {
  const names = readdirSync(userPath, { recursive: true, encoding: "utf8" });
  return join(userPath, names.find((name) => name.endsWith(`${run_id}.json`)) ?? "none");
}

describe("start", () => {
  it("gives the first step with the text around the steps, and writes nothing into the project", async () => {
    const { act, project_path } = await runsKiwi();
    const before = readdirSync(project_path, { recursive: true });

    expect(await act("start", "release", { version })).toMatchObject({
      source: "project",
      intro: "Work on main.",
      step: { number: 1, of: 3, name: "Bump", content: "1. **Bump.** Set 1.4.0." },
      after: "Report 1.4.0.",
    });
    expect(readdirSync(project_path, { recursive: true })).toEqual(before);
  });

  it("opens no run for what run would refuse, for a missing input, or without steps", async () => {
    const { act, fails } = await runsKiwi({
      "directives/release.md": RELEASE,
      "directives/merged.md": "1. A.\n<<<<<<< ours\n2. B.\n=======\n2. C.\n>>>>>>> theirs\n",
      "directives/manual.md": "---\ndisable-model-invocation: true\n---\n1. A.",
      "directives/advice.md": "Be kind.",
    });

    expect((await fails("start", "release", { version, to: "banana" })).code).toBe(
      "invalid_argument",
    );
    expect((await fails("start", "release", { version, _dry_run: true })).code).toBe(
      "invalid_argument",
    );
    expect((await fails("start", "merged")).code).toBe("invalid_item");
    expect((await fails("start", "manual")).code).toBe("forbidden");
    expect((await fails("start", "advice")).code).toBe("unsupported");
    expect((await act("start", "release")).missing_inputs).toEqual(["version"]);
    expect((await act("resume", "*")).runs).toEqual([]);
  });

  it("keeps an input named location, and every digit of an integer", async () => {
    const { act } = await runsKiwi({
      "directives/it.md": "---\ninputs: {n: integer}\n---\n1. {location} {n}",
    });
    await act(
      "start",
      "it",
      { location: "Leeds", n: "8123456789012345677" },
      { location: "project" },
    );

    expect(await act("resume", "it", {}, { location: "project" })).toMatchObject({
      inputs: { location: "Leeds", n: "8123456789012345677" },
      step: { content: "1. Leeds 8123456789012345677" },
    });
  });

  it("says, as run does, that a run is open and what is missing", async () => {
    const text = RELEASE.replace("---\n", "---\ndepends: [directive:lint@^1, directive:test]\n");
    const { act, fails } = await runsKiwi({
      "directives/release.md": text,
      "directives/test.md": "Test.",
    });
    expect((await act("run", "release", { version })).instructions).toMatch(/^Nothing has.*start/);
    const { run_id } = await act("start", "release", { version });

    for (const action of ["run", "start"]) {
      const reply = await act(action, "release", { version });
      expect(reply).toMatchObject({
        open_runs: [{ run_id }],
        missing_dependencies: ["directive:lint@^1"],
      });
      expect(reply.instructions).toContain(run_id);
      expect(reply.instructions).not.toContain("Nothing has been done");
    }
    expect((await fails("advance", "release", { step: 1 })).code).toBe("ambiguous");
    expect((await fails("advance", "test", { step: 1, run_id })).code).toBe("invalid_argument");
    expect((await act("advance", "release", { step: 1, run_id })).step.number).toBe(2);
  });

  it("takes a directive that is only in the registry", async () => {
    const { act } = await runsKiwi(undefined, { registry: (path) => folderRegistry({ path }) });
    await act("publish", "release");
    await act("delete", "release", { confirm: true });

    expect((await act("start", "release", { version })).source).toBe("registry");
    expect((await act("advance", "release", { step: 1 })).step.name).toBe("Tag");
  });
});

describe("advance", () => {
  it("moves one step however often it is repeated, and keeps each note once", async () => {
    const { act, fails } = await runsKiwi();
    const { run_id } = await act("start", "release", { version });

    const replies = await Promise.all(
      ["a", "b", "a"].map((note) => act("advance", "release", { step: "1", note })),
    );
    expect(replies.map(({ step }) => step.number)).toEqual([2, 2, 2]);
    expect(replies.filter(({ repeated }) => !repeated)).toHaveLength(1);
    expect((await fails("advance", "release", { step: 3 })).code).toBe("invalid_argument");
    await act("advance", "release", { step: 2 });
    for (const note of ["c", "d"])
      expect((await act("advance", "release", { step: 3, note })).status).toBe("done");

    const { done, step } = await act("resume", "release", { run_id });
    expect(step).toBeUndefined();
    expect(done[0].note.split("\n").sort()).toEqual(["a", "b"]);
    expect(done[2]).toMatchObject({ number: 3, name: "Ship", note: "c\nd" });
    expect((await fails("advance", "release", { step: 1 })).code).toBe("not_found");
    expect((await fails("abandon", "release", { run_id })).code).toBe("conflict");
  });

  it("refuses a run that was abandoned, and a run_id that is none", async () => {
    const { act, fails } = await runsKiwi();
    const { run_id } = await act("start", "release", { version });

    for (const which of [{}, { run_id }])
      expect((await act("abandon", "release", which)).status).toBe("abandoned");
    expect((await fails("advance", "release", { step: 1, run_id })).code).toBe("conflict");
    expect((await fails("resume", "release", { run_id: `ended/${run_id}` })).code).toBe(
      "not_found",
    );
  });
});

describe("a run", () => {
  it("keeps its text when its directive is moved, edited and deleted", async () => {
    const { act, kiwi, write } = await runsKiwi();
    const { run_id } = await act("start", "release", { version });

    await act("move", "release", { to: "ship" });
    expect((await act("run", "ship", { version })).open_runs).toMatchObject([{ run_id }]);
    expect((await act("advance", "ship", { step: 1 })).step.content).toBe("2. **Tag.** Tag it.");
    const path = write("project", "directives/ship.md", "1. Something else.");
    expect((await act("advance", "ship", { step: 2, run_id })).step.name).toBe("Ship");
    rmSync(path);
    expect(await kiwi.overview()).toMatchObject({
      items: 0,
      open: 1,
      overview: expect.stringContaining(run_id),
    });
    expect((await act("advance", "release", { step: 3 })).status).toBe("done");
  });

  it("follows its project to a new name, and another at the old path has none", async () => {
    const { act, root, project_path } = await runsKiwi({
      "skills/it/SKILL.md": "1. Read $CLAUDE_SKILL_DIR",
    });
    await act("start", "it");
    const renamed = join(root, "renamed");
    renameSync(project_path, renamed);
    mkdirSync(project_path);

    expect((await act("resume", "*")).runs).toEqual([]);
    const { step } = await act("resume", "it", {}, { project_path: renamed });
    expect(step.content).toBe(`1. Read ${join(renamed, ".ai/skills/it")}`);
  });

  it("is not taken for one of a namesake in another folder", async () => {
    const { act } = await runsKiwi({
      "directives/web/ship.md": "1. Web.",
      "directives/app/ship.md": "1. App.",
    });
    await act("start", "web/ship");

    expect((await act("start", "app/ship")).open_runs).toBeUndefined();
    expect((await act("resume", "web/ship")).step.content).toBe("1. Web.");
  });

  it("that is damaged or newer is left as it is, and costs the others a notice", async () => {
    const { act, fails, userPath } = await runsKiwi();
    for (const [text, code] of [
      ['{"format": 2}', "unsupported"],
      ['{"format": 1, "ste', "invalid_item"],
    ] as const) {
      const { run_id } = await act("start", "release", { version });
      writeFileSync(fileOf(userPath, run_id), text);
      utimesSync(fileOf(userPath, run_id), 0, 0);
      await act("start", "release", { version });

      expect((await fails("abandon", "release", { run_id })).code).toBe(code);
      expect((await act("abandon", "release")).notices.join()).toContain(run_id);
      expect(readFileSync(fileOf(userPath, run_id), "utf8")).toBe(text);
    }
  });

  it("is removed long after it has ended, and never while it is open", async () => {
    const { act, userPath } = await runsKiwi();
    const ended = await act("start", "release", { version });
    await act("abandon", "release");
    const open = await act("start", "release", { version });
    const paths = [ended, open].map(({ run_id }) => fileOf(userPath, run_id));
    for (const path of paths) utimesSync(path, 0, 0);

    await act("start", "release", { version });
    expect(paths.map(existsSync)).toEqual([false, true]);
  });

  it("keeps a secret input privately, out of lists, and only while it is open", async () => {
    const { act, kiwi, userPath } = await runsKiwi({
      "directives/it.md": "1. Log in with {api_token}.",
    });
    const api_token = "made-up-quince";
    const { run_id, notices } = await act("start", "it", { api_token });

    expect(notices.join()).toContain("api_token");
    expect((await act("resume", "it")).inputs).toEqual({ api_token });
    expect(JSON.stringify([await act("resume", "*"), await kiwi.overview()])).not.toContain(
      api_token,
    );
    if (process.platform !== "win32")
      expect(statSync(fileOf(userPath, run_id)).mode & 0o077).toBe(0);
    for (const _ of [1, 2]) await act("advance", "it", { step: 1, note: `Used ${api_token}.` });
    expect(readFileSync(fileOf(userPath, run_id), "utf8")).not.toContain(api_token);
  });

  it("that only a person may start is out of an agent's sight and reach", async () => {
    const { act, fails, kiwi } = await runsKiwi({
      "directives/it.md": "---\ndisable-model-invocation: true\n---\n1. A.",
    });
    await kiwi.execute({ action: "start", type: "directive", id: "it" }, { caller: "person" });

    expect((await fails("advance", "it", { step: 1 })).code).toBe("forbidden");
    expect((await act("resume", "*")).runs).toEqual([]);
    expect((await kiwi.overview({}, AGENT)).open).toBeUndefined();
  });

  it("shows none of its text once that is held, and can still be abandoned", async () => {
    let isHeld = false;
    const check = (): void => {
      if (isHeld)
        throw new KiwiError({ code: "approval_required", message: "Held.", hint: "Ask." });
    };
    const { act, fails, kiwi } = await runsKiwi(undefined, { guards: [{ check }] });
    const { run_id } = await act("start", "release", { version });
    isHeld = true;

    for (const action of ["start", "resume"])
      expect((await fails(action, "release")).code).toBe("approval_required");
    const { overview } = await kiwi.overview();
    expect(overview).toContain(`directive *: run_id ${run_id}`);
    expect(overview).not.toMatch(/release|Bump/);
    expect(JSON.stringify(await act("resume", "*"))).not.toContain("Bump");
    expect((await act("abandon", "*", { run_id })).status).toBe("abandoned");
  });

  it("can only be resumed on a read-only server", async () => {
    const { act, userPath, cachePath, project_path } = await runsKiwi();
    await act("start", "release", { version });
    const kiwi = createKiwi({ handlers: [directive()], userPath, cachePath, readOnly: true });
    onTestFinished(() => kiwi.close());
    const ask = (action: string) =>
      kiwi.execute({ action, type: "directive", id: "release", project_path });

    expect(await ask("resume")).toMatchObject({ step: { number: 1 } });
    for (const action of ["start", "advance", "abandon"])
      await expect(ask(action)).rejects.toMatchObject({ code: "forbidden" });
  });
});

it("opens the overview with the latest runs, and counts those that do not fit", async () => {
  const { act, kiwi } = await runsKiwi();
  const { run_id } = await act("start", "release", { version });
  for (let count = 0; count < 20; count++) await act("start", "release", { version });
  await act("advance", "release", { step: 1, run_id });

  const { overview } = await kiwi.overview();
  expect(overview.split("\n")[3]).toMatch(
    new RegExp(`release: run_id ${run_id}.* step 2 of 3 \\(Tag\\)`),
  );
  expect(overview).toMatch(/- and \d+ more\nBy type/);
  expect(overview.length).toBeLessThanOrEqual(2_000);
});
