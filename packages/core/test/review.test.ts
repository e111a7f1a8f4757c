import { rmSync } from "node:fs";
import { join } from "node:path";
import { copyRegistry, folderRegistry } from "@kiwi/registry";
import { describe, expect, it } from "vitest";
import { open, skill } from "./helpers.js";

const a = { type: "knowledge", id: "a" };

describe("history", () => {
  it("names the client behind each revision, and the author of each version", async () => {
    const gitEnvironment = {
      PATH: process.env.PATH,
      ...{ GIT_AUTHOR_NAME: "Test Author", GIT_AUTHOR_EMAIL: "author@example.com" },
    };
    const files = { project: { "knowledge/a.md": "One\n" } };
    const { kiwi, act, root, registryPath } = await open({ files, gitEnvironment });
    await act("update", "a", { content: "Two" });
    await kiwi.execute({ action: "update", ...a, parameters: { content: "3" } }, { client: "zed" });
    await act("publish", "a");
    await act("delete", "a", { source: "registry", purge: true, confirm: true });

    const { revisions, versions } = await act("history", "a");
    const author = "Test Author <author@example.com>";
    expect(revisions.map(({ client }) => client)).toEqual(["zed", undefined]);
    expect(versions).toMatchObject([{ state: "purged", author }]);
    const copy = folderRegistry({ path: join(root, "copy") });
    await copyRegistry(folderRegistry({ path: registryPath }), copy);
    expect((await copy.find(a))?.versions).toMatchObject([{ author }]);
  });
});

describe("a diff with a revision", () => {
  async function library(project, ref = a) {
    const setting = await open({ files: { project } });
    const act = (action, parameters = {}, id = ref.id) =>
      setting.act(action, id, parameters, ref.type);
    const oldest = async (id = ref.id) => (await act("history", {}, id)).revisions.at(-1).revision;
    const diff = async (revision, id = ref.id) =>
      (await setting.kiwi.diff({ ...ref, id, revision })).items[0]?.diff ?? "";
    return { ...setting, act, oldest, diff };
  }

  it("follows an item through moves, there and back, under any of its names", async () => {
    const { act, oldest, diff } = await library({ "knowledge/a.md": "Noon\r\n" });
    await act("update", { content: "Dusk" });
    const revision = await oldest();
    await act("move", { to: "b", destination: "user" });
    for (const id of ["a", "b"]) {
      expect(await diff(revision, id)).toMatch(
        /^--- knowledge\/a.md\t.*\n\+\+\+ knowledge\/b.md\tlocal\n@@.*\n-Noon\n\+Dusk\n$/,
      );
    }
    const [move] = (await act("history", {}, "b")).revisions;
    expect(await diff(move.revision, "b")).toBe("knowledge/a.md moved to knowledge/b.md\n");

    await act("move", { to: "a", destination: "project" }, "b");
    expect(await diff(revision)).toMatch(/\+\+\+ knowledge\/a.md\t.*-Noon\n\+Dusk/s);
    expect(await diff(move.revision)).toBe("");
  });

  it("covers every file of a skill that changed since, also once it is deleted", async () => {
    const { act, oldest, diff, write, ai } = await library(
      {
        "skills/s/SKILL.md": skill("s"),
        "skills/s/one.md": "One\n",
        "skills/s/logo.png": new Uint8Array([137, 80, 0, 0, 1, 255, 0]),
      },
      { type: "directive", id: "s" },
    );
    await act("update", { file: "one.md", content: "Uno\n" });
    await act("update", { file: "two.md", content: "Two\n" });
    const revision = await oldest();
    const changes = await diff(revision);
    expect(changes).toMatch(/-One\n\+Uno\n--- \/dev\/null.*two.md.*\+Two\n$/s);
    expect(changes).not.toMatch(/SKILL|logo/);

    await act("move", { category: "sea" });
    rmSync(join(ai, "skills/sea/s/two.md"));
    write("project", "skills/sea/s/logo.png", new Uint8Array([137, 80, 0, 0, 2, 255, 0]));
    expect(await diff(revision)).toMatch(/Binary file skills\/sea\/s\/logo.png differs.*\+Uno\n$/s);

    await act("delete", { confirm: true });
    expect(await diff(revision)).toMatch(
      /-Do it.*logo.png was removed.*\+\+\+ \/dev\/null.*-One\n$/s,
    );
  });

  it("refuses an unknown revision, and one without its item or with a version", async () => {
    const { kiwi, diff } = await library({ "knowledge/a.md": "Noon\n" });
    await expect(diff("yesterday")).rejects.toMatchObject({
      code: "not_found",
      hint: expect.stringContaining("history"),
    });
    for (const input of [{ revision: "r" }, { ...a, revision: "r", version: "1.0.0" }])
      await expect(kiwi.diff(input)).rejects.toMatchObject({ code: "invalid_argument" });
  });
});

it("sums up a project's activity, through moves and apart from other projects", async () => {
  const { kiwi, act, root } = await open({
    activity: {},
    files: {
      project: { "knowledge/a.md": "Tides", "knowledge/idle.md": "Sails" },
      user: { "knowledge/shared.md": "Knots", "knowledge/spare.md": "Ropes" },
    },
  });
  const by = { client: "test" };
  const elsewhere = { project_path: join(root, "home/.ai/knowledge") };
  for (const query of ["Zebra", "zebra ", "tides"]) await kiwi.search({ query }, by);
  await kiwi.load(a, by);
  await kiwi.execute({ action: "run", ...a }, by);
  await kiwi.load({ ...a, id: "gone" }, by).catch(() => {});
  await act("move", "a", { to: "b" });
  await kiwi.search({ query: "giraffe", ...elsewhere }, by);
  await kiwi.load({ ...a, id: "shared", ...elsewhere }, by);
  await kiwi.load({ ...a, id: "idle", ...elsewhere }, by).catch(() => {});

  const summary = await kiwi.summarizeActivity();
  expect(summary).toMatchObject({
    calls: 6,
    most_used: [{ id: "b", source: "project", count: 2 }],
    failures: [{ action: "load", id: "gone", outcome: "not_found", count: 1 }],
    empty_searches: [{ query: "zebra ", count: 2 }],
  });
  expect(summary.never_used.map(({ id }) => id).sort()).toEqual(["idle", "spare"]);
  expect((await kiwi.activity({ here: true })).entries).toHaveLength(6);
  const later = await kiwi.summarizeActivity({ since: "2999-01-01" });
  expect([later.calls, later.never_used.length]).toEqual([0, 4]);
});

it("lists an item's activity by any of its names, and a move under both ids", async () => {
  const { kiwi } = await open({
    activity: {},
    files: { project: { "knowledge/x/y/a.md": "---\naliases: [first]\n---\nTides" } },
  });
  const act = (action, id, parameters = {}) =>
    kiwi.execute({ action, type: "knowledge", id, parameters }, { client: "test" });
  const log = async (id) =>
    (await kiwi.activity({ id })).entries.map((call) => [call.action, call.moved_from, call.id]);

  await act("move", "first", { to: "b" });
  const move = ["move", "a", "b"];
  for (const name of ["a", "b", "first", "x/y/b", "x/y/a"]) expect(await log(name)).toEqual([move]);
  await act("restore", "b");
  expect(await log("b")).toEqual([["restore", "b", "a"], move]);
  await act("delete", "a", { confirm: true });
  expect((await log("x/y/a.md"))[0]).toEqual(["delete", undefined, "a"]);
});
