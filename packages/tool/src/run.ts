import {
  type Call,
  type Input,
  isKiwiError,
  KiwiError,
  type Reply,
  toText,
  type Uses,
} from "@kiwi/core/plugin";
import { readControls, runEffect } from "@kiwi/runner";
import { isRecord, isTrue } from "@kiwi/util";
import { isBuiltin, isPrimitive, type Primitive as PrimitiveName } from "./builtins.js";
import { checkCapabilities } from "./capabilities.js";
import { type Chain, resolveChain } from "./chain.js";
import type { Config } from "./config.js";
import type { Tool } from "./definition.js";
import type { Engine } from "./engine.js";
import { entrypointOf, manifestOf } from "./entrypoint.js";
import { findBuiltin } from "./lookup.js";
import { signInOf } from "./mcp/oauth/access.js";
import { checkParameters } from "./parameters.js";
import { httpClient } from "./primitives/http-client.js";
import { mcpClient } from "./primitives/mcp-client.js";
import type { Primitive, Run } from "./primitives/primitive.js";
import { subprocess } from "./primitives/subprocess.js";
import { variablesIn } from "./template.js";

const PRIMITIVES: Record<PrimitiveName, Primitive> = {
  subprocess,
  http_client: httpClient,
  mcp_client: mcpClient,
};

/** The files of a run, each of which the guards are asked about as it is found. */
async function filesToRun(
  call: Call,
  { builtins }: Engine,
  file: Tool,
): Promise<Pick<Run, "tool" | "chain" | "script">> {
  const isBareScript = !file.data.executor && file.data.language !== "yaml";
  const tool = (isBareScript && (await manifestOf(call, file))) || file;
  const chain = await resolveChain(call, builtins, tool);
  const script = tool === file ? (codeIn(chain) ?? (await entrypointOf(call, tool))) : file;
  return { tool, chain, script };
}

/** What the file declares, and the code that it runs. */
const declaredBy = ({ tool, script }: Pick<Run, "tool" | "script">): Input[] => [
  ...(tool.inputs ?? []),
  ...(script?.inputs ?? []),
];

const withoutGuards = (call: Call): Call => ({ ...call, authorize: async () => {}, notice() {} });

/** Whether parameters that look like a dry run are the tool's own, so that it does run. */
export async function runsWith(
  call: Call,
  engine: Engine,
  named: Tool,
  parameters: Config,
): Promise<boolean> {
  const unguarded = withoutGuards(call);
  const files = await filesToRun(unguarded, engine, await fileToRun(unguarded, engine, named));
  return runEffect(parameters, declaredBy(files)) === "run";
}

export async function usesOf(call: Call, engine: Engine, file: Tool): Promise<Uses> {
  // What cannot run yet, such as a copy in the registry, can still be approved.
  const found = await filesToRun(withoutGuards(call), engine, file).catch((error) => {
    if (!isKiwiError(error)) throw error;
  });
  const links = [...new Set([file, ...(found?.chain.links ?? []), found?.script ?? file])];
  const { config, envConfig } = found?.chain ?? file.data;
  const variables = [...links.flatMap(({ data }) => data.needs), ...variablesIn(config, envConfig)];
  // An approval gives an installed item the user's sign-in as it gives it a secret.
  const isRemote = found?.chain.primitive === "mcp_client";
  const signIn = isRemote && signInOf(call, engine.runner, config, file.space);
  if (signIn) variables.push(signIn.name);
  const paths = links.filter(({ space }) => space.root).map(({ path }) => path);
  const uses = await engine.runner.uses(call, {
    space: file.space,
    role: "tool",
    paths,
    variables,
  });
  return { ...uses, executors: paths.filter((path) => path !== file.path) };
}

export async function runTool(
  call: Call,
  engine: Engine,
  named: Tool,
  parameters: Config,
): Promise<Reply> {
  const file = await fileToRun(call, engine, named);
  const { tool, chain, script } = await filesToRun(call, engine, file);
  const inputs = declaredBy({ tool, script });
  // A tool that declares `_confirm` gets it too, or it could never be confirmed.
  const { _confirm, ...others } = parameters;
  const isOwn = inputs.some(({ name }) => name === "_confirm");
  const given = readControls(call, isOwn ? parameters : others, inputs);
  const controls = { ...given, values: await checkParameters(tool, given.values) };
  const rights = await call.rights(file);
  const run = { call, engine, chain, tool, script, file, path: tool.path, controls, rights };

  const primitive = PRIMITIVES[chain.primitive];
  if (engine.deny.length > 0) checkCapabilities(chain, primitive.uses(run), engine.deny);
  const { networkCommand } = call.outer ?? {};
  // No sandbox stands around a request that Kiwi makes itself.
  if (networkCommand && !controls.dryRun && primitive.uses(run).includes("net.call")) {
    throw new KiwiError({
      code: "approval_required",
      message: `"${tool.id}" uses the network, which the confined code that called it may not.`,
      hint: `If it should, ask the user to run: ${networkCommand}`,
    });
  }
  if (!controls.dryRun && !isTrue(_confirm) && chain.links.some(({ data }) => data.destructive)) {
    throw new KiwiError({
      code: "confirmation_required",
      message: `"${tool.id}" is marked as destructive: what it does may not be undone.`,
      hint: "If that is what the user wants, call again with _confirm: true.",
    });
  }
  const reply = await primitive.perform(run);
  if (tool.id === "mcp_discover") throwIfFailed(reply);
  return { ...reply, source: file.space.name };
}

/** Code that stands in for discovery can only return its failure, and callers expect an error. */
function throwIfFailed({ result }: Reply): void {
  if (!isRecord(result) || result.success !== false) return;
  const { code, error, hint, ...details } = result;
  const known = ["unauthorized", "timeout", "invalid_argument"] as const;
  throw new KiwiError({
    code: known.find((each) => each === code) ?? "unavailable",
    message: toText(error) ?? "The discovery failed.",
    hint: toText(hint) ?? "Check the server's address or command.",
    details,
  });
}

/** The named file, unless it is a stale copy of a built-in. */
async function fileToRun(call: Call, { builtins }: Engine, named: Tool): Promise<Tool> {
  if (!isBuiltin(named.id)) return named;
  if (isPrimitive(named.id)) {
    throw new KiwiError({
      code: "unsupported",
      message: `"${named.id}" is a primitive, which cannot be run by itself or replaced.`,
      hint: `Create a tool whose executor_id is ${named.id}, and run that.`,
    });
  }
  if (named.space.name === "builtin" || named.data.overrides) return named;
  const tool = await findBuiltin(call, builtins, named.id, named.space.name);
  if (tool.space.name !== "builtin") await call.authorize(tool, "run");
  return tool;
}

/** The first link that is code to run. An executor written in code only lends its config. */
const codeIn = ({ links }: Chain): Tool | undefined =>
  links.find(
    ({ data }, index) => data.language !== "yaml" && (index === 0 || data.kind !== "runtime"),
  );
