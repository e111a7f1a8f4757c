import type { Command } from "commander";
import { expect, it } from "vitest";
import { gitHost, skill } from "../../../test/helpers/repositories.js";
import { createProgram } from "../src/cli/program.js";
import { LIBRARY } from "./helpers/library.js";
import { sandbox } from "./helpers/sandbox.js";

/** These need another server, an account, a person or files of the reader's. Their areas' tests run them. */
const NEEDS_MORE =
  /\bkiwi (add|approve|connect|disconnect|discover|hook|login|logout|registry|secret|serve|ui|migrate (chroma|supabase))\b/;

const withChildren = (command: Command): Command[] => [
  command,
  ...command.commands.flatMap(withChildren),
];

function examplesOf(command: Command) {
  let help = "";
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return (help.split("\nExamples:\n")[1] ?? "")
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

const commands = withChildren(await createProgram([])).filter(
  (command) => command.name() !== "__complete",
);
const examples = [...new Set(commands.flatMap(examplesOf))];

it("every command has examples", () => {
  expect(
    commands.filter((command) => examplesOf(command).length === 0).map((command) => command.name()),
  ).toEqual([]);
});

it.each(examples.filter((example) => !NEEDS_MORE.test(example)))("%s works", async (example) => {
  const host = gitHost();
  host.repository({ "skills/pdf/SKILL.md": skill("pdf") }, "owner/repo").git("tag", "v2");
  const box = sandbox({ ownHome: true, project: LIBRARY, env: host.env });
  const server = await box.serve();
  await server.execute({ action: "publish", type: "knowledge", id: "tides" });
  await server.load({ type: "knowledge", id: "tides", destination: "project" });
  if (/context (update|delete)/.test(example))
    await server.execute({ action: "create", type: "context", id: "manuals" });
  if (example.includes("water_bed")) {
    const directive = { type: "directive", id: "water_bed" };
    const parameters = { content: "1. Water {bed}.\n2. Close the tap." };
    await server.execute({ action: "create", ...directive, parameters });
    await server.execute({ action: "start", ...directive });
  }
  const tides = { type: "knowledge", id: "tides" };
  if (example.includes("REVISION"))
    await server.execute({ action: "update", ...tides, parameters: { append: "Ebb." } });
  const { revisions } = await server.execute({ action: "history", ...tides });
  const job =
    example.includes("JOB_ID") &&
    (await server.execute({
      action: "run",
      type: "script",
      id: "bed_area",
      parameters: { length: 1, _wait: 0 },
    }));

  const { status, stderr } = await box.shell(
    example.replace("JOB_ID", job.job_id).replace("REVISION", revisions?.[0]?.revision),
  );

  expect(status, stderr).toBe(0);
});

it.each(examples.filter((example) => NEEDS_MORE.test(example)))(
  "%s is a call that its command takes",
  async (example) => {
    const box = sandbox({ ownHome: true });
    // The shell splits the words, and nothing is run.
    const call = example.slice(example.search(/\bkiwi /)).replace(/ [<>|] .*| && .*/, "");
    const { stdout } = await box.shell(`kiwi() { printf '%s\\0' "$@"; }\n${call}`);
    const words = stdout.split("\0").slice(0, -1);
    const program = await createProgram([]);
    const reached: string[] = [];
    for (const command of withChildren(program)) {
      command.action(() => void reached.push(command.name()));
    }

    await program.parseAsync(words, { from: "user" });

    expect(reached).toHaveLength(1);
  },
);
