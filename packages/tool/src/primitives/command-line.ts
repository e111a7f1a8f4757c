import { toText } from "@kiwi/core/plugin";
import { toolFlags } from "@kiwi/runner";
import { isTrue, toJson } from "@kiwi/util";
import { asConfig } from "../config.js";
import { asText, fill, joinParts, type Part, partsOf, type Scope } from "../template.js";
import { isPlain } from "./inline-code.js";
import { codeIn } from "./interpreters.js";
import { Marks } from "./marks.js";
import type { Run } from "./primitive.js";
import { shellScript } from "./shell-script.js";

const FLAGS = "{flags}";
const MAX_FLAG_CHARS = 30_000;
const FOLDERS = ["project_path", "tool_dir"];
const ALL_VALUES = ["params_json", "arguments"];

/** An argument before it is filled. */
interface Argument {
  parts: Part[];
  /** Kiwi made it for a parameter, so the author did not choose its place. */
  isImplied?: boolean;
  /** It may start with a dash: Kiwi made it an option, or the program is known to read it as text. */
  mayBeOption?: boolean;
}

/**
 * A program's arguments, once no value in them is found to be code or an option.
 * Values that go into a shell's script are added to `variables`.
 */
export async function argumentsOf(
  run: Run,
  command: string,
  scope: Scope,
  variables: Record<string, string>,
): Promise<string[]> {
  const { chain, script, controls } = run;
  // A script's command line is the caller's to write. A configured command's is its author's.
  const [own, added] = script ? [controls.args ?? [], []] : [[], controls.args ?? []];
  const args: Argument[] = [
    ...configuredArguments(run, scope),
    ...added.map((value) => ({ parts: [{ name: "_args", value }], isImplied: true })),
  ];

  const marks = new Marks();
  const marked = (template: unknown): string => withMarks(run, marks, argumentFor(template, scope));
  const words = [command, ...args.map((argument) => withMarks(run, marks, argument))];
  const input = marked(chain.config.input_data);
  const env = Object.entries(asConfig(chain.config.env));
  const set = new Map(env.map(([name, template]) => [name, marked(template)]));
  if (!marks.isEmpty) {
    const { checkCommand } = await import("./check-command.js");
    checkCommand(marks, { words, input, variables: set, depth: 0 });
  }

  // `sudo` or `docker exec` would not pass the variables on.
  const shell = codeIn(words).find(({ at, isShellScript }) => at === 0 && isShellScript);
  const filled = args.map(({ parts }, at) =>
    shell?.words[0] === at + 1 && parts.length > 1
      ? shellScript(parts, variables)
      : joinParts(parts),
  );
  return [...filled, ...own];
}

function argumentFor(template: unknown, scope: Scope): Argument {
  if (typeof template === "string") return { parts: partsOf(template, scope) };
  // A map or a list is passed as its JSON.
  return { parts: [asText(fill(template, scope))] };
}

function configuredArguments(run: Run, scope: Scope): Argument[] {
  const { args } = run.chain.config;
  const templates = withImpliedArguments(run, typeof args === "string" ? [] : [args ?? []].flat());
  return [
    ...(typeof args === "string" ? spread(argumentFor(args, scope)) : []),
    ...templates.flatMap((template) =>
      template === FLAGS ? flagsOf(run) : argumentFor(template, scope),
    ),
  ];
}

/** Where `args` is one placeholder, each item of its list is an argument. */
function spread(argument: Argument): Argument[] {
  const [only, ...others] = argument.parts;
  if (typeof only !== "object" || others.length > 0) return [argument];
  return [only.value ?? []].flat().map((value) => ({ parts: [{ ...only, value }] }));
}

/** An argument with a mark for each value that the caller chose. */
function withMarks({ tool, controls: { values } }: Run, marks: Marks, argument: Argument): string {
  const { parts, isImplied, mayBeOption } = argument;
  const marked = parts.map((part) => {
    if (typeof part === "string") return part;
    const { name, value } = part;
    const text = asText(value);
    // A folder may be named like an interpreter.
    if (FOLDERS.includes(name) && !isImplied) return "/folder/";
    const declared = asConfig(asConfig(tool.data.schema?.properties)[name]);
    const isCallers = isImplied || Object.hasOwn(values, name) || ALL_VALUES.includes(name);
    const choices = [declared.default, declared.enum, asConfig(declared.items).enum].flat();
    // Kiwi's own values and the file's choices are as safe as its text, but must not read as syntax.
    if (!isCallers || choices.includes(value))
      return text.replaceAll("\\", "/").replace(/[^\w./=-]/g, "_");
    return marks.mark({
      name,
      text,
      isPlain: isPlain(name === "params_json" ? values : value),
      mayBeOption: mayBeOption || isTrue(declared.allow_options),
      isAlone: parts.length === 1 && !isImplied,
    });
  });
  return marked.join("");
}

/** Where a config does not say how the file and the parameters get there: before, and after. */
function withImpliedArguments({ chain, tool, script }: Run, args: unknown[]): unknown[] {
  const written = toJson(chain.config);
  const names = [
    "flags",
    "params_json",
    "arguments",
    ...(tool.inputs ?? []).map(({ name }) => name),
  ];
  const placesParameters = names.some(
    (name) => written.includes(`{${name}}`) || written.includes(`{${name}:-`),
  );
  const takesParameters = script !== undefined || Boolean(tool.inputs?.length);
  return [
    ...(script && !written.includes("{tool_path}") ? ["{tool_path}"] : []),
    ...args,
    ...(takesParameters && !placesParameters ? [FLAGS] : []),
  ];
}

/** One flag for each parameter, or all of them in `--params` for code that looks for that. */
function flagsOf({ call, script, controls: { values } }: Run): Argument[] {
  const reads = (flag: RegExp): boolean => flag.test(script?.text ?? "");
  const project = reads(/project-path/) ? toText(call.projectPath) : undefined;
  const extra = project
    ? [{ parts: ["--project-path"] }, { parts: [{ name: "project_path", value: project }] }]
    : [];
  if (reads(/--params\b/)) {
    const json = { name: "params_json", value: toJson(values) };
    return [{ parts: ["--params"] }, { parts: [json], isImplied: true }, ...extra];
  }

  // A shell's loop over its arguments knows no `--name=value`.
  const mayJoin = script?.data.language !== "shell";
  const readsArguments = reads(/\$\{?[1-9@*!]|\bgetopts\b|\bfor \w+\s*(?:;|do\b)/);
  const flags = Object.entries(values).flatMap(([name, given]) =>
    toolFlags({ [name]: given }, { mayJoin }).map((value, at) => ({
      parts: [{ name, value }],
      isImplied: true,
      // No such loop takes the dash of a list's item, or of a rule, for an option.
      mayBeOption: at === 0 || !readsArguments || /^-+\s/.test(value),
    })),
  );
  // The system limits a command line, and a built-in runtime's standard input has them all anyway.
  const length = flags.reduce((sum, { parts }) => sum + joinParts(parts).length, 0);
  const fits = !script || length < MAX_FLAG_CHARS;
  if (!fits) call.notice("The parameters are too long for flags, and are only on standard input.");
  return [...(fits ? flags : []), ...extra];
}
