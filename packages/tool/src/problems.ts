import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Call, type Problem, toKiwiError } from "@kiwi/core/plugin";
import { isBuiltin } from "./builtins.js";
import { resolveChain } from "./chain.js";
import { ANY_SCRIPT, type Tool } from "./definition.js";
import type { Builtins } from "./lookup.js";

/** Nothing runs, so no approval is needed to follow the chain. */
async function chainProblems(call: Call, builtins: Builtins, tool: Tool): Promise<Problem[]> {
  try {
    await resolveChain({ ...call, authorize: async () => {}, notice() {} }, builtins, tool);
    return [];
  } catch (error) {
    const { code, message, hint, details } = toKiwiError(error);
    // An executor that cannot be read has a finding of its own.
    if (!Array.isArray(details.chain)) return [];
    const kind = code === "missing_dependency" ? code : "invalid_item";
    return [{ kind, message, hint, near: ["executor", String(details.chain[1])] }];
  }
}

function entrypointProblems({ path, data: { entrypoint } }: Tool): Problem[] {
  if (!entrypoint || entrypoint === ANY_SCRIPT) return [];
  if (existsSync(join(dirname(path), basename(entrypoint)))) return [];
  const message = `Its entrypoint, ${entrypoint}, is not beside it.`;
  const hint = "Put that file in the tool's folder, or correct the name.";
  return [{ kind: "missing_file", message, hint, near: ["entrypoint"] }];
}

/** What a tool names and cannot run without. One with no executor may be a helper, or only there to be listed. */
export async function toolProblems(call: Call, builtins: Builtins, tool: Tool): Promise<Problem[]> {
  const { executor, overrides } = tool.data;
  if (!executor || (isBuiltin(tool.id) && !overrides)) return [];
  return [...(await chainProblems(call, builtins, tool)), ...entrypointProblems(tool)];
}
