import { execFileSync } from "node:child_process";
import {
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { note, open, skill, snapshot, text } from "./helpers.js";

function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

function link(target, path) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

describe("an id", () => {
  it("means the project's copy before the user's, and appears once", async () => {
    const files = {
      project: { "knowledge/a.md": "tuesday" },
      user: { "knowledge/a.md": "tuesday or any day" },
    };
    const { load, kiwi } = await open({ files });
    expect(await load("a")).toMatchObject({ source: "project", content: "tuesday" });
    expect((await load("a", { source: "user" })).source).toBe("user");
    expect((await kiwi.search({ query: "tuesday" })).results).toMatchObject([
      { source: "project" },
    ]);
  });

  it("is ambiguous between two files, either of which a folder picks", async () => {
    const project = { "knowledge/dup.md": "top", "knowledge/x/dup.md": "below" };
    const { load, kiwi } = await open({ files: { project } });
    await expect(load("dup")).rejects.toMatchObject({
      code: "ambiguous",
      message: expect.stringMatching(/x\/dup\.md/),
    });
    const { results } = await kiwi.search({ query: "*" });
    const loaded = await Promise.all(results.map((result) => load(result.qualified_id)));
    expect(loaded.map(({ content }) => content).sort()).toEqual(["below", "top"]);
    expect((await load("x/dup")).content).toBe("below");
  });

  it("gets backlinks when it is written with its folder", async () => {
    const project = { "knowledge/x/a.md": "A", "knowledge/b.md": note("B", { extends: ["x/a"] }) };
    const { load } = await open({ files: { project } });
    expect((await load("a")).backlinks).toEqual([{ id: "b", relationship: "extends" }]);
  });

  it("that is misspelt, or of another type, gets a hint", async () => {
    const project = { "knowledge/deploy-day.md": "A", "directives/ship.md": "B" };
    const { load } = await open({ files: { project } });
    await expect(load("deploy_dya")).rejects.toMatchObject({
      code: "not_found",
      hint: expect.stringContaining('"deploy-day"'),
    });
    await expect(load("ship")).rejects.toMatchObject({
      hint: expect.stringContaining("a directive"),
    });
  });
});

describe("project_path", () => {
  it.each(["relative/path", "/no/such/folder", process.execPath])(
    "%s is refused",
    async (project_path) => {
      const { kiwi } = await open();
      await expect(kiwi.search({ query: "*", project_path })).rejects.toMatchObject({
        code: "invalid_argument",
      });
    },
  );

  it("may end in .ai, and keeps many projects apart", async () => {
    const { ids, root } = await open();
    const names = Array.from({ length: 20 }, (_, at) => `p${at}`);
    for (const name of names) put(join(root, name, ".ai/knowledge", `${name}.md`), "shared word");
    for (let round = 0; round < 2; round++) {
      const found = await Promise.all(
        names.map((name) => ids("shared", { project_path: join(root, name, ".ai") })),
      );
      expect(found).toEqual(names.map((name) => [name]));
    }
  });

  it("is said to be missing, and reading creates nothing in a project", async () => {
    const { kiwi, project_path } = await open({ projectPath: undefined });
    expect(String((await kiwi.search({ query: "*" })).notices)).toMatch(/project_path/);
    expect((await kiwi.search({ query: "*", project_path })).notices).toBeUndefined();
    expect(readdirSync(project_path)).toEqual([]);
  });

  it("must lie in an allowed folder, links resolved", async () => {
    const outside = await open();
    const { ids, root } = await open({ allowedProjects: [outside.project_path] });
    link(root, join(outside.project_path, "escape"));
    expect(await ids("*", { project_path: outside.project_path })).toEqual([]);
    for (const project_path of [root, join(outside.project_path, "escape"), "/no/such"]) {
      await expect(ids("*", { project_path })).rejects.toMatchObject({ code: "forbidden" });
    }
  });
});

describe("a link in a project", () => {
  it("is followed only while it stays inside, and never to .env or .git", async () => {
    const { kiwi, ai, root, project_path } = await open();
    link(put(join(project_path, "docs/guide.md"), "fine"), join(ai, "knowledge/inside.md"));
    link(put(join(root, "private.md"), "secret"), join(ai, "knowledge/outside.md"));
    link(put(join(project_path, ".env.local"), "secret"), join(ai, "knowledge/env.md"));
    link(dirname(put(join(project_path, ".git/notes.md"), "secret")), join(ai, "knowledge/git"));
    const { results, notices } = await kiwi.search({ query: "*" });
    expect(results.map(({ id }) => id)).toEqual(["inside"]);
    expect(notices).toHaveLength(3);
  });

  it.each([".ai", ".ai/knowledge", ".ai/knowledge/ops"])(
    "at %s is not written through",
    async (path) => {
      const { act, root, project_path } = await open();
      mkdirSync(join(root, "elsewhere"));
      link(join(root, "elsewhere"), join(project_path, path));
      await expect(act("create", "a", { content: "A", category: "ops" })).rejects.toMatchObject({
        code: "forbidden",
      });
      expect(readdirSync(join(root, "elsewhere"))).toEqual([]);
    },
  );

  it("that replaces a file takes that file out of the index", async () => {
    const { ids, ai, root } = await open({ files: { project: { "knowledge/a.md": "walnut" } } });
    expect(await ids("walnut")).toEqual(["a"]);
    rmSync(join(ai, "knowledge/a.md"));
    link(put(join(root, "private.md"), "walnut"), join(ai, "knowledge/a.md"));
    expect(await ids("walnut")).toEqual([]);
  });

  it("in a skill does not hand out what it points to", async () => {
    const { kiwi, ai, root } = await open({
      files: { project: { "skills/s/SKILL.md": skill("s") } },
    });
    link(put(join(root, "private.txt"), "secret"), join(ai, "skills/s/notes.txt"));
    const item = { type: "directive", id: "s" };
    expect((await kiwi.load(item)).files).toEqual([]);
    await expect(kiwi.load({ ...item, file: "notes.txt" })).rejects.toMatchObject({
      code: "not_found",
    });
    await expect(kiwi.load({ ...item, file: "../../../../private.txt" })).rejects.toMatchObject({
      code: "invalid_argument",
    });
  });
});

describe("a link in the user space", () => {
  it("shows edits of its target at once, and stays a link through an update", async () => {
    const { ids, act, root, userPath } = await open();
    const target = put(join(root, "dotfiles/a.md"), "walnut");
    link(target, join(userPath, "knowledge/a.md"));
    expect(await ids("walnut")).toEqual(["a"]);
    writeFileSync(target, "pomegranate\n");
    expect(await ids("pomegranate")).toEqual(["a"]);
    await act("update", "a", { append: "More." });
    expect(text(target)).toBe("pomegranate\nMore.\n");
  });

  it("to a skill is deleted without the folder that it points to", async () => {
    const { act, kiwi, root, userPath } = await open();
    put(join(root, "dotfiles/s/SKILL.md"), skill("s"));
    link(join(root, "dotfiles/s"), join(userPath, "skills/s"));
    await act("delete", "s", { confirm: true }, "directive");
    expect(existsSync(join(userPath, "skills/s"))).toBe(false);
    expect(snapshot(join(root, "dotfiles"))).toEqual({ "s/SKILL.md": skill("s") });
    await act("restore", "s", {}, "directive");
    expect((await kiwi.load({ type: "directive", id: "s" })).source).toBe("user");
  });
});

it.each(["link", "folder link", "copy"])(
  "counts a skill once that two clients share by a %s",
  async (how) => {
    const { kiwi, ids, project_path } = await open();
    const [agents, claude] = [".agents", ".claude"].map((name) =>
      join(project_path, name, "skills"),
    );
    put(join(agents, "s/SKILL.md"), skill("s"));
    if (how === "link") link(join(agents, "s"), join(claude, "s"));
    else if (how === "copy") put(join(claude, "s/SKILL.md"), skill("s"));
    else link(agents, claude);
    expect(await ids("*")).toEqual(["s"]);
    expect((await kiwi.load({ type: "directive", id: "s" })).content).toBe("Do it.");
  },
);

it("passes over editors' files and pipes, and reads capitals in extensions", async () => {
  const names = ["Real Note.MD", ".a.md.swp", ".#a.md", "#a.md#", "a.md~", "~$a.md", "._a.md"];
  const { kiwi, ai } = await open({
    files: { project: Object.fromEntries(names.map((name) => [`knowledge/${name}`, "A"])) },
  });
  execFileSync("mkfifo", [join(ai, "knowledge/pipe.md")]);
  expect(await kiwi.search({ query: "*" })).toMatchObject({ results: [{ id: "Real Note" }] });
});

it("follows whole folders as they are moved, replaced and linked", async () => {
  const { ids, ai, root } = await open({ files: { project: { "knowledge/x/a.md": note("A") } } });
  expect(await ids("*", { category: "x" })).toEqual(["a"]);
  renameSync(join(ai, "knowledge/x"), join(ai, "knowledge/y"));
  put(join(ai, "knowledge/y/deep/b.md"), "B");
  expect(await ids("*", { category: "y" })).toEqual(["a", "b"]);
  renameSync(ai, join(root, "away"));
  put(join(ai, "knowledge/c.md"), "C");
  expect(await ids("*")).toEqual(["c"]);
  linkSync(put(join(root, "hard.md"), "walnut"), join(ai, "knowledge/hard.md"));
  expect(await ids("walnut")).toEqual(["hard"]);
  writeFileSync(join(root, "hard.md"), "quince");
  expect(await ids("quince")).toEqual(["hard"]);
});
