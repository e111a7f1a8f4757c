import { cpSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import type { CheckArguments } from "@kiwi/core";
import { defineHandler, markdownFormat } from "@kiwi/core/plugin";
import { testKiwi } from "@kiwi/core/testing";
import { directive } from "@kiwi/directive";
import { knowledge } from "@kiwi/knowledge";
import { multiContext } from "@kiwi/multi-context";
import { folderRegistry } from "@kiwi/registry";
import { script } from "@kiwi/script";
import { tool } from "@kiwi/tool";
import { describe, expect, it, onTestFinished } from "vitest";
import { snapshot } from "../../../packages/core/test/helpers.js";
import { ROOT, sandbox, writeFiles } from "./helpers/sandbox.js";

const TOKEN = `ghp_${"a1B2".repeat(9)}`;
const MERGE = "<<<<<<< HEAD\nNoon\n=======\nDusk\n>>>>>>> other\n";
const TEXT =
  "Dig leaf mould into the north beds each autumn, before the ground gets too wet to work, and never add sand to clay.";
const SKILL = "---\nname: prune\ndescription: Prune\n---\n\n";

async function library(project = {}, user = {}, more = []) {
  const setting = await testKiwi({
    handlers: [directive(), script(), knowledge(), multiContext(), tool(), ...more],
    files: { project, user },
    registry: (path) => folderRegistry({ path }),
    userSecrets: () => [["DOOR_CODE", "walnut-cellar-nine"]],
  });
  onTestFinished(setting.close);
  const ai = join(setting.project_path, ".ai");
  const found = async (input?: CheckArguments) =>
    (await setting.kiwi.check(input)).findings.map(
      ({ path, line, kind }) => `${relative(ai, path)}:${line} ${kind}`,
    );
  return { ...setting, ai, found };
}

describe("check", () => {
  it.each(["examples/library", "test/fixtures/library"])("finds nothing in %s", async (folder) => {
    const { ai, kiwi } = await library();
    cpSync(join(ROOT, folder), ai, { recursive: true });
    const { items, ...rest } = await kiwi.check();
    expect([items > 3, rest]).toEqual([true, { findings: [] }]);
  });

  it("takes no ordinary way of writing for a fault", async () => {
    const { found } = await library(
      {
        "../src/app.ts": "",
        "../README.md": "",
        "../.claude/skills/prune/SKILL.md": `${SKILL}${TEXT} [[cuts]]`,
        "../.claude/skills/prune/more/cuts.md": "",
        "skills/prune/SKILL.md": `${SKILL}${TEXT} [[cuts]]`,
        "skills/prune/more/cuts.md":
          "[a](../SKILL.md) [b](more/cuts.md) [c](src/app.ts) [d]({x}.md) <!-- [e](gone.md) -->",
        "knowledge/Daily/2024-01-01.md": TEXT,
        "knowledge/Daily/2024-01-02.md": TEXT,
        "knowledge/Daily/2024-W01.md": TEXT,
        "knowledge/ideas.md": "%% [[idea]] %% <!-- [[x]] -->\n\n<!--\n\n[old](gone.md)\n-->",
        "knowledge/clay.md": TEXT,
        "knowledge/pictures/bed.png": "",
        "knowledge/bees/setup.md": "Hives",
        "knowledge/hens/setup.md": "Coops",
        "knowledge/cafe\u0301.md": "---\nsupersedes: [old, long-gone]\n---\nUnlike [[old]].",
        "knowledge/old.md": TEXT,
        "knowledge/links.md": [
          '---\nreferences: ["Smith 2020", https://example.com/a, src/app.ts]\nused_by: [prune]\n---',
          "[[Clay#Autumn|it]] [[bees/setup]] [[café]] [[mine]] [[README]] [[#Top]] [top](#top)",
          "![[dawn.ogg]] ![](bed.png) [a](clay.md#autumn) [b](https://example.com/b.md) [c](URL)",
          "[d](../../src/app.ts#L3) [e](src/app.ts:12) [f](/src/) [g](/pricing) [h](www.example.com)",
          "[i]({folder}/a.md) [[{{date}}]] [j](../../.env) [k](../../../sibling/a.md) `[[gone]]`",
          `\`\`\`\n[[gone]] [l](gone.md)\n${MERGE}token: <your-key>\n\`\`\``,
        ].join("\n\n"),
      },
      { "knowledge/clay.md": TEXT, "knowledge/mine.md": "[In any project](src/main.rs)" },
    );
    expect(await found()).toEqual([]);
  });

  it("gives the file and the line of each fault, and changes nothing", async () => {
    const { found, kiwi, project_path } = await library({
      "../docs/here.md": "",
      "kiwi.lock": "format: 2\nitems:\n  knowledge:locked: { version: 1.0.0, hash: ab }\n",
      "knowledge/a.md": `---\nrelated: [nobody]\ncontexts: [sea]\n---\n[[gone]]\n[b](gone.md)\n[c](../../src/gone.ts)\n[d](docs/gone.md)\n[[old]]`,
      "knowledge/b.md": `\uFEFFOne\r\n${TOKEN}\r\nwalnut-cellar-nine\r\npassword: k3y9Zq81mx7Tw2\r\n[[${TOKEN}]]`,
      "knowledge/bad.md": `---\ntitle: A\ntags: [${TOKEN}\n---\n`,
      "knowledge/clay.md": TEXT,
      "knowledge/clay-2.md": `---\ntitle: Clay\n---\n${TEXT.replace("autumn", "fall")}`,
      "knowledge/latin.md": new Uint8Array([99, 97, 102, 233]),
      "knowledge/merged.md": `Tides\n\n${MERGE}`,
      "knowledge/old.md": "---\nstatus: deprecated\nversion: 2.0.0\n---\nOld",
      "directives/d.md":
        "---\ndepends:\n  - script:gone\n  - knowledge:old@^1\n  - knowledge:old\n  - what\n---\nGo",
      "directives/e.md": "---\nchecks:\n  1: script:sum\n  2: script:gone\n---\n1. Go\n2. Stop",
      "directives/f.md": "---\nchecks: {3: script:sum}\n---\n1. Go\n2. Halt",
      "skills/prune/SKILL.md": `${SKILL}See [cuts](cuts.md).`,
      "skills/prune/more/ref.md": "`<!--` %% a %%\n[b](gone.md) `-->` %%\n[c](../gone.md)",
      "skills/prune/run.sh": `#!/bin/sh\nKEY=${TOKEN}\n`,
      "scripts/a/twin.py": "def main(): return 1\n",
      "scripts/b/twin.py": "def main(): return 2\n",
      "scripts/lib/units.py": MERGE,
      "scripts/sum.py": "import lib.units\nfrom lib.gone import x\n",
      "tools/loop.yaml": "title: Loop\nexecutor_id: loop\n",
      "tools/lost.yaml": "title: Lost\nexecutor_id: gone\nentrypoint: main.py\n",
      "scripts/merged.py": `x = (\n${MERGE}`,
    });
    const before = snapshot(project_path);
    expect(await found()).toEqual([
      "directives/d.md:3 missing_dependency",
      "directives/d.md:4 missing_dependency",
      "directives/d.md:5 retired",
      "directives/d.md:6 invalid_item",
      "directives/e.md:4 missing_dependency",
      "directives/f.md:2 invalid_item",
      "kiwi.lock:3 missing_dependency",
      "knowledge/a.md:2 dead_link",
      "knowledge/a.md:3 missing_dependency",
      "knowledge/a.md:5 dead_link",
      "knowledge/a.md:6 dead_link",
      "knowledge/a.md:7 missing_file",
      "knowledge/a.md:8 missing_file",
      "knowledge/a.md:9 retired",
      "knowledge/b.md:2 secret",
      "knowledge/b.md:3 secret",
      "knowledge/b.md:4 secret",
      "knowledge/b.md:5 secret",
      "knowledge/b.md:5 dead_link",
      "knowledge/bad.md:3 secret",
      "knowledge/bad.md:3 invalid_item",
      "knowledge/clay-2.md:1 duplicate",
      "knowledge/latin.md:1 invalid_item",
      "knowledge/merged.md:3 conflict_markers",
      "scripts/b/twin.py:1 duplicate",
      "scripts/lib/units.py:1 conflict_markers",
      "scripts/merged.py:2 conflict_markers",
      "scripts/sum.py:2 missing_dependency",
      "skills/prune/SKILL.md:6 missing_file",
      "skills/prune/more/ref.md:2 missing_file",
      "skills/prune/more/ref.md:3 missing_file",
      "skills/prune/run.sh:2 secret",
      "tools/loop.yaml:2 invalid_item",
      "tools/lost.yaml:2 missing_dependency",
      "tools/lost.yaml:3 missing_file",
    ]);
    expect(JSON.stringify(await kiwi.check())).not.toMatch(/a1B2|walnut|k3y9/);
    expect(snapshot(project_path)).toEqual(before);
    expect(await found({ location: "user" })).toEqual([]);
  });

  it("leaves an installed item's links alone, and with remote those into the registry", async () => {
    const { kiwi, found, ai, write } = await library({
      "knowledge/a.md": "[[b]]",
      "knowledge/b.md": "B",
    });
    for (const id of ["a", "b"]) await kiwi.execute({ action: "publish", type: "knowledge", id });
    rmSync(join(ai, "knowledge"), { recursive: true });
    await kiwi.load({ type: "knowledge", id: "a", destination: "project" });
    write("project", "knowledge/c.md", "[[b]]");
    expect(await found()).toEqual(["knowledge/c.md:1 dead_link"]);
    expect(await found({ remote: true })).toEqual([]);
  });

  it("names the documents that have fallen behind their sources, but none that follows", async () => {
    const { kiwi, root, project_path } = await library({ "../.gitignore": "ignored.txt\n" });
    const inside = ["edited", "followed", "gone", "ignored"].map((id) => `project/${id}.txt`);
    const paths = [...inside, "outside.txt"];
    writeFiles(root, Object.fromEntries(paths.map((path) => [path, `The text of ${path}`])));
    const parameters = { path: paths.map((path) => join(root, path)) };
    await kiwi.execute({ action: "create", type: "document", id: "all", parameters });
    await kiwi.execute({
      action: "update",
      type: "document",
      id: "edited",
      parameters: { append: "More" },
    });
    writeFiles(root, { "project/followed.txt": "Newer", "outside.txt": "Newer too" });
    for (const name of ["gone.txt", "ignored.txt"]) rmSync(join(project_path, name));

    const { findings, items } = await kiwi.check();
    expect(items).toBe(5);
    expect(findings).toMatchObject(
      ["edited", "gone", "outside"].map((id) => ({
        id,
        kind: "stale_document",
        severity: "warning",
      })),
    );
  });

  it("reports a plugin's own problems, and goes on past one that fails", async () => {
    const recipe = defineHandler({
      type: "recipe",
      summary: "A dish.",
      files: { folder: "recipes", extensions: [".md"] },
      format: markdownFormat(),
      problems({ id }) {
        if (id === "a") throw new Error("burnt");
        return [{ kind: "invalid_item", message: "No salt.", hint: "Add it.", near: ["Boil"] }];
      },
    });
    const { kiwi } = await library({ "recipes/a.md": "", "recipes/b.md": "Peel\nBoil" }, {}, [
      recipe,
    ]);
    expect(await kiwi.check()).toMatchObject({
      findings: [{ type: "recipe", id: "b", line: 2, severity: "error" }],
      notices: [expect.stringContaining("burnt")],
    });
  });

  it("exits with 1 for what is broken, and for a warning only if it is strict", async () => {
    const box = sandbox({ project: { "knowledge/a.md": TEXT, "knowledge/b.md": TEXT } });
    const statuses = [await box.cli(["check"]), await box.cli(["check", "--strict"])];
    writeFiles(box.project, { ".ai/knowledge/b.md": "\n[[gone]]" });
    const broken = await box.cli(["check"]);
    expect([...statuses, broken].map(({ status }) => status)).toEqual([0, 1, 1]);
    expect(broken.stdout).toMatch(
      /^.ai.knowledge.b.md:2: error: .*"gone".*\(dead_link\)\n {2}Correct/,
    );
  });
});
