import { dirname, resolve } from "node:path";
import type { Reply } from "@kiwi/core/plugin";
import type { Confinement, Environment } from "@kiwi/runner";
import { builtinFolder } from "../builtins.js";
import { chainError } from "../chain.js";
import type { Config } from "../config.js";
import { fill, fillMap, fillText, requireVariables, type Scope } from "../template.js";
import { argumentsOf } from "./command-line.js";
import type { Primitive, Run } from "./primitive.js";
import { environmentAndScope } from "./run-scope.js";

export const subprocess: Primitive = {
  // A built-in runtime only runs the tool's own code, which says for itself what it requires.
  uses: ({ chain, script }) =>
    script && chain.links.at(-1)?.space.name === "builtin" ? [] : ["process.spawn"],
  perform,
};

async function perform(run: Run): Promise<Reply> {
  const { call, engine, chain, tool, script, controls } = run;
  const { runner, ...config } = chain.config;
  const { environment, scope } = environmentAndScope(run);
  const variables = { ...environment.variables, ...fillMap(config.env, scope) };
  const path = (script ?? tool).path;
  const cwd = fillText(config.cwd, requireVariables(scope));
  const shared = {
    path,
    controls,
    environment: { ...environment, variables, confinement: withRuntime(environment, scope) },
    timeout: Number(fillText(config.timeout, scope)) || undefined,
    cwd: cwd ? resolve(call.projectPath ?? dirname(path), cwd) : undefined,
    input: fillText(config.input_data, scope) || undefined,
  };
  const named = fillText(config.command, requireVariables(scope));

  if (runner === "python" && script?.data.python) {
    return engine.runner.runPython(call, {
      ...shared,
      item: run.file,
      space: script.space,
      module: script.data.python,
      role: "tool",
      config: fill(config, scope) as Config,
      interpreter: named || undefined,
    });
  }

  const isInlinePython = runner === "python" && config.args !== undefined;
  const command =
    named || (isInlinePython ? await engine.runner.interpreter(call, tool.space, environment) : "");
  if (!command || (!script && wantsScript(run))) {
    throw chainError(
      "invalid_item",
      chain,
      "Nothing in the chain says what to run",
      "Set config.command and config.args, or name a script beside the file in config.entrypoint.",
    );
  }
  const args = await argumentsOf(run, command, scope, variables);
  // `python -c` and `-m` import from the working folder, which is not a user's tool's own.
  const chosen = Object.keys(config.env ?? {});
  const safePath = tool.space.name === "project" ? undefined : { chosen };
  const item = runner === "node" ? run.file : undefined;
  return engine.runner.runCommand(call, { ...shared, item, command, args, safePath });
}

/** Confined, a tool also reads its built-in runtime, and its clean copy if it runs from one. */
function withRuntime({ confinement }: Environment, scope: Scope): Confinement | undefined {
  if (!confinement) return undefined;
  const files = [...confinement.files, builtinFolder(), fillText("{tool_path}", scope)];
  return { ...confinement, files };
}

/** Whether the arguments are those of a built-in runtime, which has no use for a YAML file. */
const wantsScript = ({ chain }: Run): boolean =>
  chain.links.find(({ data }) => data.config.args)?.space.name === "builtin";
