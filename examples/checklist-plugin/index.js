import { defineAction, defineHandler, KiwiError, markdownFormat, z } from "@kiwi/core/plugin";

const STEP = /^(\s*[-*] \[)([ xX])(\] +)(.+)$/;

const openSteps = (text) =>
  text
    .split("\n")
    .flatMap((line) => (STEP.exec(line)?.[2] === " " ? STEP.exec(line)[4].trim() : []));

const run = defineAction({
  summary: "List the steps that are still open.",
  effect: "read",
  parameters: z.object({}),
  perform: ({ item }) => ({ open: openSteps(item.content) }),
});

const tick = defineAction({
  summary: "Mark one step as done.",
  effect: "write",
  parameters: z.object({ step: z.string().describe("The step's text.") }),
  example: { step: "Tag the commit" },
  async perform({ item, parameters: { step }, call }) {
    // The edit gets the file as it is under the lock, so ticks made at the same time all count.
    const ticked = await call.change("tick", item, (change) =>
      change.edit(item, (text) => {
        const lines = text.split("\n");
        const at = lines.findIndex((line) => openSteps(line)[0] === step);
        if (at >= 0) return lines.with(at, lines[at].replace(STEP, "$1x$3$4")).join("\n");
        throw new KiwiError({
          code: "not_found",
          message: `"${step}" is not an open step of ${item.id}.`,
          hint: "Run the checklist to see its open steps.",
        });
      }),
    );
    return { status: "ticked", open: openSteps(ticked.content) };
  },
});

export default defineHandler({
  type: "checklist",
  summary: "Steps to tick off, written as a Markdown task list.",
  files: { folder: "checklists", extensions: [".md"] },
  format: markdownFormat(),
  actions: { run, tick },
});
