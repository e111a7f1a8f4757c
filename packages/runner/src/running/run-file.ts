import { readFile, stat } from "node:fs/promises";
import { basename, extname } from "node:path";
import {
  type Call,
  type Input,
  KiwiError,
  type Reply,
  refuseConflictMarkers,
  toList,
} from "@kiwi/core/plugin";
import { conventionOf } from "../calling/convention.js";
import { toCommandLine } from "../calling/flags.js";
import { decodeFile } from "../decode.js";
import type { RunnerDeps } from "../engine.js";
import { chooseInterpreter } from "../interpreters/choose.js";
import { activated } from "../interpreters/venv.js";
import { findCommand } from "../process/find-command.js";
import { shebangOf } from "../process/shebang.js";
import { declaredEncoding } from "../python/encoding.js";
import { readPython } from "../python/read.js";
import { bundleRequirements } from "../python/requirements-file.js";
import type { Command, Controls, Environment, FileRun, Runner } from "../types.js";

async function bytesOf(call: Call, { path, space }: FileRun): Promise<Buffer> {
  const stats = call.mayRead(space, path) ? await stat(path) : undefined;
  if (!stats?.isFile()) {
    const hint = 'Name one of the "files" that loading the item lists.';
    throw new KiwiError({ code: "not_found", message: `There is no file ${path} to run.`, hint });
  }
  if (stats.size > call.limits.item_bytes) {
    const message = `${path} is larger than ${call.limits.item_bytes} bytes.`;
    throw new KiwiError({
      code: "too_large",
      message,
      hint: "Move its data to a file of its own.",
    });
  }
  return readFile(path);
}

const isPython = (path: string, text: string): boolean =>
  /\.py$/i.test(path) || /^(python[\d.]*|uv)$/.test(basename(shebangOf(text)?.command ?? ""));

/** The first line is read here, so the file need not be executable. */
function programFor(
  path: string,
  shebang: Command | undefined,
  variables: Record<string, string>,
): Command {
  const extension = extname(path).toLowerCase();
  const isJavaScript = /^\.[cm]?js$/.test(extension);
  if (shebang ? shebang.command === "node" : isJavaScript) {
    return { command: process.execPath, args: shebang?.args ?? [] };
  }
  if (shebang) {
    // `/bin/bash` lies elsewhere on some systems.
    const command = findCommand(shebang.command, variables) ?? basename(shebang.command);
    return { ...shebang, command };
  }
  if (extension === ".sh" || extension === ".bash") {
    return { command: findCommand("bash", variables) ?? "sh", args: [] };
  }
  throw new KiwiError({
    code: "unsupported",
    message: `${basename(path)} is not a script that Kiwi can run.`,
    hint: 'It runs .py, .sh and .js files, and those that start with #!. Read others with "load".',
  });
}

/** So that a program finds the packages' commands, and a `python` that has them. */
async function withPackages(
  deps: RunnerDeps,
  call: Call,
  run: Pick<FileRun, "space"> & { environment: Environment; controls: Controls },
  dependencies: string[],
): Promise<Environment> {
  const { environment, controls } = run;
  const { confinement, variables } = environment;
  if (dependencies.length === 0 || controls.dryRun) return environment;
  if (confinement) deps.sandbox.require(confinement);
  const choice = await chooseInterpreter(deps, call, { ...run, module: { dependencies } });
  await choice.install?.();
  return {
    ...environment,
    variables: choice.venv ? activated(choice.venv, variables) : variables,
    confinement: confinement && { ...confinement, interpreter: choice.python },
  };
}

export async function runFile(
  runner: Runner,
  deps: RunnerDeps,
  call: Call,
  run: FileRun,
): Promise<Reply> {
  const { path, space, rights, wants, bundle } = run;
  const controlsFor = (inputs: Input[]): Controls =>
    typeof run.controls === "function" ? run.controls(inputs) : run.controls;
  const bytes = await bytesOf(call, run);
  const declared = isPython(path, bytes.toString()) ? declaredEncoding(bytes) : undefined;
  const text = decodeFile(path, bytes, declared);
  refuseConflictMarkers({ path, text });
  const environmentFor = (needs: string[]): Environment => {
    const given = runner.environment(call, { rights, space, needs, wants, text });
    return { ...given, variables: { ...given.variables, ...run.variables } };
  };
  if (isPython(path, text)) {
    const read = await readPython(text);
    const dependencies = [...read.dependencies, ...bundleRequirements(call, bundle, path)];
    const module = { ...read, dependencies: [...new Set(dependencies)] };
    const environment = environmentFor(toList(module.constants.__env__));
    const controls = controlsFor(conventionOf(module, "script").inputs);
    return runner.runPython(call, { ...run, module, controls, environment, role: "script" });
  }
  const environment = environmentFor([]);
  const { command, args } = programFor(path, shebangOf(text), environment.variables);
  const controls = controlsFor([]);
  const given = [...(controls.args ?? []), ...toCommandLine([], controls.values, "script")];
  // A shell takes the CR of a Windows line end, or a byte order mark, as part of a command.
  const needsDecoding = /sh$/.test(command) && bytes.toString() !== text;
  const source = needsDecoding ? ["-c", text, path] : [path];
  const mayStartPython = command !== process.execPath || /python/.test(text);
  const packages = mayStartPython ? bundleRequirements(call, bundle, path) : [];
  return runner.runCommand(call, {
    ...run,
    item: undefined,
    controls,
    environment: await withPackages(deps, call, { space, environment, controls }, packages),
    command,
    args: [...args, ...source, ...given],
  });
}
