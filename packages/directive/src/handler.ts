import { defineHandler, type TypeHandler } from "@kiwi/core/plugin";
import { type Directive, directiveFormat, SKILL_FILE } from "./format.js";
import { obstaclesOfFiles, run, usesOfFiles } from "./run.js";
import { stepActions } from "./runs/actions.js";

const GUIDE = `A directive is a workflow in Markdown. Running one returns its text with your inputs filled in; you carry out the steps.

\`\`\`js
execute({ action: "create", type: "directive", id: "water_bed", parameters: {
  description: "Water one bed",
  inputs: [{ name: "bed", required: true }, { name: "minutes", type: "integer", default: 10 }],
  content: "1. Water {bed} for {minutes} minutes.\\n2. Close the tap.",
} })
execute({ action: "run", type: "directive", id: "water_bed", parameters: { bed: "north" } })
\`\`\`

If the reply has \`missing_inputs\`, ask the user for them and run it again.

For work of several steps, let Kiwi keep your place. \`start\` takes the same inputs and gives one step at a time, and \`advance\` says that a step is done. The run outlives this conversation, and \`resume\` gives its present step, its inputs and your notes.

\`\`\`js
execute({ action: "start", type: "directive", id: "water_bed", parameters: { bed: "north" } })
execute({ action: "advance", type: "directive", id: "water_bed", parameters: { step: 1, note: "Used the barrel" } })
execute({ action: "resume", type: "directive", id: "water_bed" })
execute({ action: "resume", type: "directive", id: "*" })
execute({ action: "abandon", type: "directive", id: "water_bed" })
\`\`\`

Pass the \`run_id\` too where several runs may be open; the id \`*\` lists them. With \`checks: {STEP: "script:ID"}\` in the header, a step counts only once that script or tool succeeds.

An Agent Skill (a folder with a SKILL.md) is a directive too, and its reply lists its \`files\`. Read one with \`load\` and \`file\`, and change or add one with \`update\` and \`file\`. Run one of its scripts with the parameters \`_file\` and \`_args\`; a package that it lacks goes in its \`requirements.local.txt\`. The input \`arguments\` fills \`$ARGUMENTS\`.`;

/** Workflows in Markdown or XML, and Agent Skills. */
export const directive = (): TypeHandler<Directive> =>
  defineHandler({
    type: "directive",
    summary: "A workflow or Agent Skill: steps for the agent to follow.",
    usage:
      "run returns steps to follow; or one by one: start (inputs), advance (step done, note), resume, abandon (run_id)",
    guide: GUIDE,
    files: {
      folder: "directives",
      extensions: [".md"],
      beside: [".claude/commands"],
      bundles: {
        entry: SKILL_FILE,
        folder: "skills",
        beside: [".agents/skills", ".claude/skills"],
      },
    },
    format: directiveFormat,
    metadataKeys: ["env", "tools"],
    actions: { run, ...stepActions },
    openWork: async (call) => (await import("./runs/listing.js")).openWork(call),
    discover: async (tree, start) => (await import("./sources/discover.js")).discover(tree, start),
    problems: async (item) =>
      item.metadata.checks ? (await import("./problems.js")).checkProblems(item) : [],
    uses: (item, call) => (item.files && item.path ? usesOfFiles(call, item) : {}),
    obstacles: (item, call) => (item.files ? obstaclesOfFiles(call, item) : []),
  });
