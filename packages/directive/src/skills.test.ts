import { rmSync } from "node:fs";
import { join } from "node:path";
import { testKiwi } from "@kiwi/core/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { directive } from "./index.js";
import { skillSteps } from "./skill-steps.js";

const type = "directive";

async function setUp(project: Record<string, string>) {
  const box = await testKiwi({ handlers: [directive()], files: { project } });
  onTestFinished(box.close);
  const run = (id: string, parameters = {}) =>
    box.kiwi.execute({ action: "run", type, id, parameters });
  return { ...box, run };
}

const withSkill = (header: string, body: string) =>
  setUp({ "skills/sow/SKILL.md": `---\ndescription: Sow\n${header}\n---\n${body}` });

describe("arguments", () => {
  const hint = "argument-hint: [crop] [bed]";
  const names = "arguments: [crop, bed-name]";

  it.each([
    ["", "Sow $ARGUMENTS for $1, awk $0", 'kale "a b"', 'Sow kale "a b" for $1, awk $0'],
    ["", "Sow $ARGUMENTS.", undefined, "Sow ."],
    ["", "$ARGUMENTS[1], $ARGUMENTS_X", "a b", "b, $ARGUMENTS_X"],
    ["", "Sow.", "kale", "Sow.\n\nARGUMENTS: kale"],
    ["", "Sow {arguments}.", "kale", "Sow kale."],
    [hint, "$0 in $1, $2", "kale 'north bed'", "kale in north bed, $2"],
    [hint, "$0 $1", "don't won't", "don't won't"],
    [hint, "$0 at $1.50, $1,000 or \\$1", "a b", "a at $1.50, $1,000 or $1"],
    [hint, "$0|$1", ["Ann's kale", 7], "Ann's kale|7"],
    [hint, "$ARGUMENTS $0", "$1 $& {x}", "$1 $& {x} $1"],
    [names, "$crop-seed in $bed-name, $crops, $HOME", "kale a", "kale-seed in a, $crops, $HOME"],
    ["arguments: crop bed", "$crop in $bed.", "kale", "kale in ."],
  ])("under %j fill %j with %j", async (header, body, given, filled) => {
    const { run } = await withSkill(header, body);
    expect((await run("sow", { arguments: given })).content).toBe(filled);
  });

  it("can be given by name, and show in the signature", async () => {
    const { run, kiwi } = await withSkill("arguments: crop bed", "$crop, $1: $ARGUMENTS");
    expect((await run("sow", { crop: "kale", bed: "a b" })).content).toBe("kale, a b: kale 'a b'");
    expect((await kiwi.search({ query: "sow" })).results[0]?.signature).toBe(
      "arguments?: string, crop?: string, bed?: string",
    );
  });
});

it("fills in a skill's folders, and runs no command of its text", async () => {
  const body = ["SKILL_DIR", "PLUGIN_ROOT", "PROJECT_DIR"].map((name) => `\${CLAUDE_${name}}`);
  const { run, project_path } = await withSkill("", `${body.join(" ")} !\`echo hi\``);
  const folder = join(project_path, ".ai/skills/sow");

  expect(await run("sow")).toMatchObject({
    content: `${folder} ${folder} ${project_path} !\`echo hi\``,
    instructions: expect.stringContaining("run it yourself"),
  });
});

it("finds a skill by its when_to_use", async () => {
  const { kiwi } = await withSkill("when_to_use: After the last frost", "Rake.");
  expect((await kiwi.search({ query: "frost" })).results).toMatchObject([{ id: "sow" }]);
});

it("finds a skill once by its other files, as they are now", async () => {
  const filler = "Rake the bed.\n\n".repeat(200);
  const { kiwi, write, project_path } = await setUp({
    "skills/sow/SKILL.md": "Sow kale.",
    "skills/sow/LICENSE.txt": "Warranty",
    "skills/sow/.env": "Warranty",
    "skills/sow/references/pests.md": `${filler}## Slugs\n\nUse copper.\n${filler}`,
  });
  const found = async (query: string) => (await kiwi.search({ query, type })).results;

  const [{ file, offset } = {}] = await found("copper");
  expect((await kiwi.load({ type, id: "sow", file, offset, limit: 1500 })).content).toContain(
    "copper",
  );
  expect(await found("rake")).toMatchObject([{ id: "sow", file: "references/pests.md" }]);
  expect((await found("kale")).map(({ id, file }) => [id, file])).toEqual([["sow", undefined]]);
  expect(await found("warranty")).toEqual([]);

  write("project", "skills/sow/references/pests.md", "Use nets.");
  expect([await found("copper"), await found("nets")]).toMatchObject([[], [{ id: "sow" }]]);
  write("project", "skills/sow/new/deep/count.py", "# Counts pigeons");
  expect(await found("pigeons")).toMatchObject([{ file: "new/deep/count.py" }]);
  rmSync(join(project_path, ".ai/skills/sow/new"), { recursive: true });
  expect(await found("pigeons")).toEqual([]);
});

it("keeps a long list of files short, and lists a folder on request", async () => {
  const fonts = Array.from({ length: 40 }, (_, at) => [`skills/sow/fonts/f${at}.ttf`, ""]);
  const { run, kiwi } = await setUp({
    ...Object.fromEntries(fonts),
    "skills/sow/SKILL.md": "Use f7.ttf.",
    "skills/sow/scripts/a.py": "",
  });
  const short = { files: ["fonts/f7.ttf", "scripts/a.py"], more_files: { "fonts/": 39 } };

  expect([await run("sow"), await kiwi.load({ type, id: "sow" })]).toMatchObject([short, short]);
  const { content } = await kiwi.load({ type, id: "sow", file: "fonts/" });
  expect(content?.split("\n")).toHaveLength(40);
});

it("reads command files in place, behind any other item of their id", async () => {
  const { run, kiwi } = await setUp({
    "../.claude/commands/git/fix.md": "---\nargument-hint: [issue]\n---\nFix $0.",
    "../.claude/commands/sow.md": "The command.",
    "directives/sow.md": "The directive.",
  });

  expect((await run("fix", { arguments: 12 })).content).toBe("Fix 12.");
  expect((await run("sow")).content).toBe("The directive.");
  expect((await run(".claude/commands/sow")).content).toBe("The command.");
  expect((await kiwi.search({ query: "*" })).results).toMatchObject([
    { id: "fix", category: "git" },
    { id: "sow" },
  ]);
});

describe("a skill's steps", () => {
  it.each([
    "1. Dig\n2. **Sow:** thinly",
    "# Beds\nDo this:\n1. Dig\n1. Sow\n## Rules\n1. Never run",
    "# Beds\n## Rules\n1. Never run\n## The Process\n1. Dig\n2. Sow\n## Tips\n1. Rest",
    "## Phases\n### Phase 1: Dig\n#### Step 1: Spade\n### Phase 2: Sow\n1. Thinly",
    "# Beds\n## 1. Dig\n## 2. Sow\n## Notes",
    "## Steps\n### Dig\n### Sow",
  ])("are those of %j", (body) => {
    expect(skillSteps(body).map(({ name }) => name)).toEqual(["Dig", "Sow"]);
  });

  it.each([
    "# Beds\n## Principles\n1. Be kind\n2. Be brief",
    "## Digging\n### Workflow\n1. Dig\n2. Rake\n## Sowing\n### Workflow\n1. Sow\n2. Water",
    "## New\n### Step 1: Dig\n### Step 2: Sow\n## Old\n### Step 1: Weed\n### Step 2: Sow",
    "# Beds\n## Mistakes\n### 1. Too deep\n### 2. Too dry",
    "# Beds\n## Setup instructions\n1. Buy\n2. Unpack\n## Next steps\n- Rest",
    "## Workflow decision tree\n### Reading\n### Writing",
    "Either:\n1. Dig\n2. Sow\n\nOr:\n1. Buy\n2. Plant",
  ])("are none in %j", (body) => {
    expect(skillSteps(body)).toEqual([]);
  });
});
