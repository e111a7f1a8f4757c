import { dirname, isAbsolute, join, posix, relative } from "node:path";
import {
  type Action,
  type Call,
  defineAction,
  didYouMean,
  type Item,
  isKiwiError,
  KiwiError,
  listFiles,
  type Obstacle,
  type Reply,
  type Uses,
} from "@kiwi/core/plugin";
import * as z from "zod";
import { missingDependencies } from "./dependencies.js";
import { fillIn, inputParameters, withArguments } from "./filling.js";
import { type Directive, isOnlyForPeople } from "./format.js";
import {
  adviceOn,
  askFor,
  nonEmpty,
  onlyForPeople,
  sayMissing,
  sayOpen,
  sentences,
} from "./instructions.js";
import { fillPlaceholders } from "./placeholders.js";
import { placesOf } from "./places.js";

const parameters = z.looseObject({
  _file: z.string().min(1).optional().describe("A script of the skill, to run."),
  _args: z.unknown().optional().describe("That script's command-line arguments."),
  ...inputParameters.shape,
});

type RunParameters = z.infer<typeof parameters>;

/** `file` is as the skill's text names it: from its folder, in full, or as a Python module. */
function skillFile({ id, path, files = [] }: Item, file: string): string {
  const inner = isAbsolute(file) ? relative(dirname(path), file) : file;
  const wanted = posix.normalize(
    inner.replaceAll("\\", "/").replace(/^\$\{?CLAUDE_(?:SKILL_DIR|PLUGIN_ROOT)\}?\//, ""),
  );
  const module = wanted.replaceAll(".", "/");
  const found = [wanted, `${module}/__main__.py`, `${module}.py`]
    .map((name) => files.find((known) => known.normalize("NFC") === name.normalize("NFC")))
    .find(Boolean);
  if (found) return join(dirname(path), found);
  throw new KiwiError({
    code: "not_found",
    message: `"${id}" has no file "${file}".`,
    hint:
      files.length > 0
        ? `${didYouMean(wanted, files)}Run it without _file to see its files.`
        : "Only a skill has files of its own. Leave out _file.",
  });
}

function taskOf({ id, data, metadata }: Item<Directive>, open: Reply[]): string {
  if (open.length > 0)
    return `${sayOpen(open)} Do not repeat what is done: use resume, or abandon.`;
  if (data.steps.length === 0)
    return "Nothing has been done yet: follow content yourself, as far as it applies to your task.";
  const gain = metadata.checks ? "run its checks and keep your place" : "keep your place";
  const offer =
    data.steps.length > 1 || metadata.checks
      ? ` To have Kiwi ${gain}, go through "${id}" with the action start instead.`
      : "";
  return `Nothing has been done yet: carry out the steps in content yourself, in order.${offer}`;
}

async function stepsReply(
  item: Item<Directive>,
  parameters: RunParameters,
  call: Call,
): Promise<Reply> {
  const { filling, missing, content, isUnplaced } = fillIn(item, parameters, call);
  const { steps } = item.data;
  const open = await (await import("./runs/listing.js")).openRunsOf(item, call);
  const lacking = await missingDependencies(item, call);
  return {
    action: "run",
    version: item.metadata.version,
    ...((!item.files || steps.length > 0) && {
      steps: steps.map((name) => fillPlaceholders(name, filling)),
    }),
    inputs: filling.values,
    ...nonEmpty({ missing_inputs: missing, missing_dependencies: lacking, open_runs: open }),
    ...(item.files && { path: item.path, ...listFiles(item) }),
    instructions: sentences(
      missing.length > 0 && askFor(missing, "run"),
      (missing.length === 0 || open.length > 0) && taskOf(item, open),
      sayMissing(lacking),
      adviceOn(item),
    ),
    content: isUnplaced ? withArguments(content, filling) : content,
  };
}

export const run: Action<Directive> = defineAction<Directive, RunParameters>({
  summary: "Return the steps to follow, with the inputs filled in.",
  effect: ({ _file }) => (_file ? "run" : "read"),
  fromRegistry: true,
  takesInputs: true,
  parameters,
  perform({ item, parameters: given, call }) {
    const { _args, _file: named, ...rest } = given;
    const _file = item.inputs?.some(({ name }) => name === "_file") ? undefined : named;
    if (call.caller === "agent" && isOnlyForPeople(item.metadata)) {
      const words = ["run", "directive", item.id, ...(_file ? [`_file=${_file}`] : [])];
      throw onlyForPeople(item.id, words, call, { isPrompt: !_file });
    }
    if (!_file) return stepsReply(item, given, call);
    const path = skillFile(item, _file);
    return call.execute({
      type: "script",
      action: "run_file",
      id: item.id,
      parameters: {
        owner: item,
        path,
        args: _args,
        parameters: rest,
        variables: placesOf(item, call),
      },
    });
  },
});

/** The handler of scripts runs a skill's files. Where there is none, they use nothing. */
const askAboutFiles = (call: Call, action: string, owner: Item): Promise<Reply> =>
  call.execute({ type: "script", action, id: owner.id, parameters: { owner } }).catch((error) => {
    if (isKiwiError(error) && error.code === "invalid_argument") return {};
    throw error;
  });

export const usesOfFiles = (call: Call, owner: Item): Promise<Partial<Uses>> =>
  askAboutFiles(call, "uses_of_files", owner);

export const obstaclesOfFiles = async (call: Call, owner: Item): Promise<Obstacle[]> =>
  ((await askAboutFiles(call, "obstacles_of_files", owner)).obstacles as Obstacle[]) ?? [];
