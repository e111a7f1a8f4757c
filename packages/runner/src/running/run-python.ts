import { relative, sep } from "node:path";
import { type Call, KiwiError, type Reply } from "@kiwi/core/plugin";
import { toJson } from "@kiwi/util";
import { assetPath } from "../bundled-files.js";
import { timeLimit } from "../calling/controls.js";
import { planCall } from "../calling/invocation.js";
import type { RunnerDeps } from "../engine.js";
import { hiddenFiles } from "../imports/hidden-files.js";
import { missingModule } from "../imports/missing-module.js";
import { withoutRelativeImports } from "../imports/safe-path.js";
import { chooseInterpreter, type InterpreterChoice } from "../interpreters/choose.js";
import { inspectSource } from "../interpreters/inspect.js";
import { activated } from "../interpreters/venv.js";
import type { SupervisedChild } from "../process/supervisor.js";
import type { PythonModule } from "../python/types.js";
import type { PythonRun } from "../types.js";
import { collectRun } from "./collect-run.js";
import type { ExplainImport } from "./failure.js";
import { importFolders, libModules } from "./lib-modules.js";
import { dryRunReply } from "./replies.js";
import { workingFolder } from "./run-command.js";
import { RUNNER_PIPES } from "./spare-interpreter.js";

const PYTHON_SETTINGS = {
  PYTHONDONTWRITEBYTECODE: "1",
  // What was printed before a crash or a time-out is then not lost in a buffer.
  PYTHONUNBUFFERED: "1",
  // Variables are written and output is read as UTF-8, whatever the locale.
  PYTHONUTF8: "1",
  PYTHONIOENCODING: "utf-8:backslashreplace",
};

function pythonVariables(
  { venv }: InterpreterChoice,
  given: Record<string, string>,
): Record<string, string> {
  const variables: Record<string, string> = {
    ...withoutRelativeImports(given),
    ...PYTHON_SETTINGS,
  };
  // Otherwise the workers of multiprocessing look for the standard library in the project first.
  variables.PYTHONSAFEPATH ||= "kiwi";
  return venv ? activated(venv, variables) : variables;
}

/** A skill's script with relative imports is meant for `python -m`, under this name. */
function moduleName({ path, bundle, module }: PythonRun): string | undefined {
  if (!bundle || !module.imports.some((imported) => imported.module.startsWith("."))) return;
  return relative(bundle.folder, path).replace(/\.py$/i, "").replaceAll(sep, ".");
}

/** Refuses a `lib` module whose code the guards cannot have seen in full. */
async function checkLibModules(call: Call, run: PythonRun): Promise<void> {
  const { skipped, undecodable } = await libModules(call, run);
  if (undecodable[0]) throw undecodable[0];
  if (!skipped[0]) return;
  throw new KiwiError({
    code: "missing_dependency",
    message: `${skipped[0]} is imported, but it is a link that leaves the project.`,
    hint: "Put the module itself there, or in scripts/lib of the user space.",
  });
}

/** A confined one is never started ahead: its sandbox is laid out for the project as it is now. */
function startInterpreter(
  { sandbox, spare }: RunnerDeps,
  choice: InterpreterChoice,
  { environment }: PythonRun,
  cwd: string,
): Promise<SupervisedChild> {
  const { confinement } = environment;
  const variables = pythonVariables(choice, environment.variables);
  if (!confinement) return spare.take(choice.python, variables);
  const args = [assetPath("kiwi_runner.py")];
  return sandbox.start({ command: choice.python, args, cwd, variables, confinement }, RUNNER_PIPES);
}

/** Whoever writes `import kiwi` may well declare it, and would install a stranger's package. */
function withoutKiwi(call: Call, module: PythonModule): PythonModule {
  const dependencies = module.dependencies.filter((name) => !/^kiwi(?![\w.-])/i.test(name));
  if (dependencies.length === module.dependencies.length) return module;
  call.notice(
    '"kiwi" needs no declaring. The package of that name is not installed: it is not Kiwi\'s.',
  );
  return { ...module, dependencies };
}

export async function runPython(deps: RunnerDeps, call: Call, given: PythonRun): Promise<Reply> {
  const run = { ...given, module: withoutKiwi(call, given.module) };
  const { path, module, controls, environment } = run;
  const { dependencies } = module;
  const { invocation, values, printsResult } = planCall(call, run);
  await checkLibModules(call, run);
  const folders = importFolders(call, run).map((folder) => folder.path);
  if (environment.confinement) deps.sandbox.require(environment.confinement);
  const hidden = [...new Set([...(await hiddenFiles(call, run)), ...(environment.hidden ?? [])])];
  const explainImport: ExplainImport = (name) => missingModule(call, { ...run, hidden }, name);
  const choice = await chooseInterpreter(deps, call, run);

  if (controls.dryRun) {
    const [missing] = await inspectSource(deps, choice, module, folders, hidden);
    if (missing) throw new KiwiError(explainImport(missing));
    const reply = dryRunReply({ ...run, controls: { ...controls, values } });
    return dependencies.length > 0 ? { ...reply, dependencies, installed: !choice.install } : reply;
  }

  await choice.install?.();
  call.signal.throwIfAborted();
  // The text that was read and checked is what runs, whatever its encoding on disk.
  const job = toJson({
    ...invocation,
    path,
    name: moduleName(run),
    source: module.text,
    folders,
    hidden,
    cwd: workingFolder(call, run),
  });
  const child = await startInterpreter(deps, choice, run, workingFolder(call, run));
  const reply = await collectRun(call, child, {
    mask: environment.mask,
    seconds: timeLimit(controls, run.timeout ?? module.constants.__timeout__),
    input: `\n${String(Buffer.byteLength(job)).padStart(12)}${job}${run.input ?? ""}`,
    item: run.item,
    printsResult,
    python: { explainImport },
  });
  if (!invocation.entry && !module.starts && module.functions.length > 0 && !reply.stdout) {
    call.notice("No function was called: name the entry main, run or execute, at the top level.");
  }
  // Run by hand, such a file would have exited with that.
  const isStatus = Number.isInteger(reply.result) && reply.result !== 0;
  const exitsWithIt = new RegExp(
    `(?:exit|SystemExit)\\((?:asyncio\\.run\\()?${invocation.entry}\\(`,
  );
  return isStatus && exitsWithIt.test(module.text) ? { ...reply, exit_code: reply.result } : reply;
}
