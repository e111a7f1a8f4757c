import type { Reply } from "@kiwi/core/plugin";
import { shellWords } from "@kiwi/util";
import { print, warn } from "../../terminal.js";
import { addCommand, type KiwiCommand, usageError } from "../command.js";
import { parametersFrom } from "../parameters.js";
import { localTime, printOutcome } from "../render.js";
import type { Session } from "../session.js";
import { printFields, printTable } from "../table.js";
import { inputsOf } from "./run.js";

const TYPE = "directive";
const ANY = "*";

interface Step {
  number: number;
  of: number;
  name?: string;
  content?: string;
  checks?: string[];
}

interface OpenRun {
  run_id: string;
  id: string;
  step: Step;
  updated_at: string;
}

interface RunReply extends Reply {
  id: string;
  status?: string;
  run_id?: string;
  step?: Step;
  intro?: string;
  after?: string;
  inputs?: Reply;
  repeated?: boolean;
  done?: { number: number; name?: string; note?: string }[];
  runs?: OpenRun[];
  open_runs?: OpenRun[];
  missing_inputs?: string[];
  missing_dependencies?: string[];
}

const act = (session: Session, action: string, id: string, parameters: Reply): Promise<RunReply> =>
  session.execute(action, TYPE, id, parameters);

const printRuns = ({ runs = [] }: RunReply): void =>
  printTable(
    runs,
    {
      run: "run_id",
      directive: "id",
      updated: (run) => localTime(run.updated_at),
      step: ({ step }) => `${step.number} of ${step.of} ${step.name ?? ""}`,
    },
    "No run is open.",
  );

function printPlace(session: Session, reply: RunReply): void {
  const { id, run_id = "", status, step, intro, after, inputs = {}, done = [] } = reply;
  const project = session.options.project ? ["--project", session.projectPath ?? ""] : [];
  const command = (...words: string[]): string => shellWords(["kiwi", ...words, ...project]);
  print(`${id}, run ${run_id}: ${status}`, step ? "bold" : "green");
  printFields(inputs);
  for (const { number, name = "", note } of done)
    print(`Done ${number}. ${name}${note ? ` (${note})` : ""}`, "dim");
  if (intro) print(`\n${intro}`);
  if (step) print(`\nStep ${step.number} of ${step.of}`, "bold");
  if (step?.content) print(step.content);
  if (after) print(`\nAfter the steps`, "bold");
  if (after) print(after);
  if (step) {
    const checked = step.checks ? ` (checked by ${step.checks.join(", ")})` : "";
    print(
      `\nWhen it is done${checked}: ${command("advance", id, String(step.number), "--run", run_id)}`,
      "dim",
    );
  }
  if (reply.repeated) warn("note: That step was done already, so nothing moved.");
  if (reply.missing_dependencies)
    warn(`note: The library lacks ${reply.missing_dependencies.join(", ")}.`);
  for (const open of reply.open_runs ?? [])
    warn(`note: An earlier run is still open: ${command("resume", id, "--run", open.run_id)}`);
}

/** Adds a command about one run, whose directive need not exist any more. */
const addRunCommand = (...args: Parameters<typeof addCommand>): KiwiCommand =>
  addCommand(...args).option("--run <run_id>", "which run, if several are open");

/** Other commands take the type before an id, so these allow it. */
const withoutType = ([first = ANY, ...rest]: string[]): string[] =>
  first === TYPE && rest[0] && !/^\d+$|=/.test(rest[0])
    ? rest
    : [first.replace(`${TYPE}:`, ""), ...rest];

function onlyId(words: string[]): string {
  const [id = ANY, extra] = withoutType(words);
  if (extra === undefined) return id;
  throw usageError(
    `"${extra}" is one argument too many.`,
    "Name one directive, and a run with --run.",
  );
}

export function addWorkflowCommands(program: KiwiCommand): void {
  addCommand(program, "start <id...>", {
    summary: "Go through a directive step by step, keeping your place",
    examples: ["kiwi start water_bed bed=north"],
  })
    .usage("[options] <id> [name=value...]")
    .option("--params <json>", "the inputs as one JSON object")
    .run(async (session, words: string[], { params }: { params?: string }) => {
      const [id = "", ...pairs] = withoutType(words);
      const inputs = await inputsOf(session, { type: TYPE, id });
      const reply = await act(session, "start", id, parametersFrom(pairs, params, inputs));
      const missing = reply.missing_inputs;
      if (missing) {
        const message = `No run was started, since "${id}" needs ${missing.join(", ")}.`;
        throw usageError(message, `Add ${missing.map((name) => `${name}=VALUE`).join(" ")}.`);
      }
      session.show(reply, () => printPlace(session, reply));
    });

  addRunCommand(program, "advance <id...>", {
    summary: "Say that a step is done, and get the next",
    examples: ["kiwi advance water_bed 1 --note 'Used the barrel'"],
  })
    .usage("[options] <id> <step>")
    .option("--note <text>", "what the later steps need to know")
    .option("--confirm", "let the step's check use a tool that asks for confirmation")
    .run(
      async (
        session,
        words: string[],
        options: { run?: string; note?: string; confirm?: boolean },
      ) => {
        const step = words.at(-1) ?? "";
        if (!/^\d+$/.test(step))
          throw usageError(
            "The step's number is missing.",
            "End with that of the step just done, as in: kiwi advance water_bed 1",
          );
        const parameters = {
          step,
          run_id: options.run,
          note: options.note,
          _confirm: options.confirm,
        };
        const reply = await act(session, "advance", onlyId(words.slice(0, -1)), parameters);
        session.show(reply, () => printPlace(session, reply));
      },
    );

  addRunCommand(program, "resume [id...]", {
    summary: "Show a run's present step, its inputs and what is done",
    examples: ["kiwi resume water_bed"],
  })
    .usage("[options] [id]")
    .run(async (session, words: string[], { run }: { run?: string }) => {
      const reply = await act(session, "resume", onlyId(words), { run_id: run });
      session.show(reply, () => (reply.runs ? printRuns(reply) : printPlace(session, reply)));
    });

  addRunCommand(program, "abandon [id...]", {
    summary: "End a run without doing its other steps",
    examples: ["kiwi abandon water_bed"],
  })
    .usage("[options] <id>")
    .run(async (session, words: string[], { run }: { run?: string }) => {
      if (words.length === 0 && !run)
        throw usageError(
          "No run was named.",
          "Name its directive, or pass --run. To list them: kiwi runs",
        );
      session.show(await act(session, "abandon", onlyId(words), { run_id: run }), printOutcome);
    });

  addCommand(program, "runs", {
    summary: "List the project's open runs of directives",
    examples: ["kiwi runs"],
  }).run(async (session) => session.show(await act(session, "resume", ANY, {}), printRuns));
}
