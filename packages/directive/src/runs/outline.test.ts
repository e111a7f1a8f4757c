import { cpSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { runsKiwi } from "../../test/runs-kiwi.js";

const LIBRARY = fileURLToPath(new URL("../../../../test/fixtures/library", import.meta.url));

async function walk({ act }: Awaited<ReturnType<typeof runsKiwi>>, id: string, inputs = {}) {
  let reply = await act("start", id, inputs);
  const { intro, after } = reply;
  const steps: { name: string; content: string }[] = [];
  while (reply.step) {
    steps.push(reply.step);
    reply = await act("advance", id, { step: reply.step.number });
  }
  expect(reply.after).toBe(after);
  return { intro, steps, after };
}

it("gives every sample's steps as run names them, and loses none of its text", async () => {
  const box = await runsKiwi({});
  cpSync(LIBRARY, join(box.project_path, ".ai"), { recursive: true });
  const inputs = { bed: "north", crop: "kale", heap: "A", celsius: 30, volunteer: "Ada" };
  const bare = (text: string): string => text.replace(/<\/\w+>|```|\s/g, "");
  const ids = [
    "lock_shed",
    "plan_season",
    "share_harvest",
    "water_beds",
    "write_plot_guide",
    "check_compost",
    "welcome_volunteer",
  ];

  for (const id of ids) {
    const whole = await box.act("run", id, inputs);
    const { intro, steps, after } = await walk(box, id, inputs);

    expect(steps.map(({ name }) => name)).toEqual(whole.steps);
    expect(bare([intro, ...steps.map(({ content }) => content), after].join(""))).toBe(
      bare(whole.content),
    );
  }
});

it.each([
  {
    path: "directives/it.md",
    parts: [
      "# It",
      "## Step 1: Dig\n\n1. Deep.\n\n```\n## Step 9\n```",
      "## Step 2: Sow\n### Depth\nShallow.",
      "## Rules\nNo boots.",
    ],
  },
  {
    path: "directives/it.md",
    parts: [
      "## Spring",
      "1. Dig.\n   1. Deep.\n\nMind the pipe.",
      "## Summer\n1. Sow:\n\n```\nsow\n```\n\n   Thinly.",
      "Then rest.",
    ],
  },
  {
    path: "directives/it.md",
    parts: [
      "<directive name='it'><process><phase name='a'>",
      "<step name='dig'>Dig.",
      "<step name='sow'>Sow.</step>",
      "</phase></process><outputs>Kale</outputs></directive>",
    ],
  },
  {
    path: "skills/it/SKILL.md",
    parts: [
      "# It\n## Rules\n1. Be kind.\n## Workflow",
      "1. Dig.",
      "2. Sow.",
      "## Examples\n1. Kale.",
    ],
  },
  {
    path: "../.claude/commands/it.md",
    parts: ["## Steps", "### Dig\nDeep.", "### Sow", "## Done\nRest."],
  },
])("cuts $parts.1 at its steps, as Windows saves it", async ({ path, parts }) => {
  const text = `\ufeff---\ndescription: d\n---\n${parts.join("\n\n")}\n`.replaceAll("\n", "\r\n");
  const { intro, steps, after } = await walk(await runsKiwi({ [path]: text }), "it");

  expect([intro, ...steps.map(({ content }) => content), after]).toEqual(parts);
});

it("fills arguments, or puts them before the steps where the text has no place for them", async () => {
  const box = await runsKiwi({
    "directives/fix.md": "---\narguments: [issue]\n---\n1. Read $issue.\n2. Fix $ARGUMENTS.",
    "directives/tidy.md": "Be quick.\n\n1. Sweep.",
  });

  const { steps } = await walk(box, "fix", { arguments: "12 now" });
  expect(steps.map(({ content }) => content)).toEqual(["1. Read 12.", "2. Fix 12 now."]);
  expect((await walk(box, "tidy", { arguments: "shed" })).intro).toBe(
    "Be quick.\n\nARGUMENTS: shed",
  );
});

it("gives long texts in parts that fit a reply, from the text that the run started with", async () => {
  const long = (word: string): string => `${word} "🥝" {bed}\n`.repeat(3_000).trim();
  const texts = {
    intro: long("before"),
    1: `## Step 1\n${long("dig")}`,
    after: `## End\n${long("end")}`,
  };
  const { act, write } = await runsKiwi({
    "directives/it.md": [texts.intro, texts[1], texts.after].join("\n"),
  });
  const first = await act("start", "it", { bed: "north" });
  write("project", "directives/it.md", "1. Other.");
  const read = { intro: first.intro, 1: first.step.content, after: first.after };

  expect(JSON.stringify(first).length).toBeLessThan(24_000);
  for (const { part, offset } of first.more as { part: keyof typeof read; offset: number }[]) {
    for (let next = offset; next; ) {
      const page = await act("resume", "it", { part, offset: next });
      read[part] += page.content;
      next = page.next_offset;
    }
  }
  expect(JSON.stringify(read)).toBe(JSON.stringify(texts).replaceAll("{bed}", "north"));
});

it.each([
  ["## Steps\n1. Build\n<!--\n2. Drop the database\n-->\n2. Ship", "a comment"],
  ["**Step 1: Build**\nAll of it.\n\n**Step 2:** Ship", "bold lines"],
  ["## Steps\n- [ ] Build\n- [ ] Ship", "a task list"],
])("finds the two steps of %j, with %s", async (text) => {
  const box = await runsKiwi({ "directives/it.md": text });

  expect((await walk(box, "it")).steps.map(({ name }) => name)).toEqual(["Build", "Ship"]);
});

it("refuses a check by a number that two steps could mean, and takes a run's id for the id", async () => {
  const steps = "## Step 0: Prepare\n## Step 1: Build\n";
  const { act } = await runsKiwi({
    "directives/it.md": `---\nchecks: {1: script:a}\n---\n${steps}`,
    "directives/plain.md": steps,
  });

  await expect(act("start", "it")).rejects.toMatchObject({
    hint: expect.stringContaining("Build"),
  });
  const { run_id } = await act("start", "plain");
  expect(await act("resume", run_id)).toMatchObject({ id: "plain", run_id });
});
