import { type Call, type ErrorCode, KiwiError, toText } from "@kiwi/core/plugin";
import { builtinNamed, isPrimitive, PRIMITIVES, type Primitive } from "./builtins.js";
import { type Config, mergeConfigs } from "./config.js";
import type { Tool } from "./definition.js";
import type { Lookup } from "./lookup.js";

export interface Chain {
  /** The called tool first, then each executor below it. */
  links: [Tool, ...Tool[]];
  primitive: Primitive;
  /** Merged from the primitive up. */
  config: Config;
  envConfig: Config;
  /** The variables that any link needs. */
  needs: string[];
}

/** An error that shows the chain as far as it was followed. */
export function chainError(
  code: ErrorCode,
  { links, last }: { links: Tool[]; last?: string },
  cause: string,
  hint: string,
): KiwiError {
  const chain = [...links.map(({ id }) => id), ...(last ? [last] : [])];
  return new KiwiError({
    code,
    message: `${cause}: ${chain.join(" → ")}.`,
    hint,
    details: { chain },
  });
}

/** Follows executors down to a primitive, asking the guards about each file on the way. */
export async function resolveChain(call: Call, lookup: Lookup, tool: Tool): Promise<Chain> {
  const links: Chain["links"] = [tool];
  for (let link = tool; ; ) {
    const executor = executorOf(link, links);
    const builtin = builtinNamed(executor);
    // A file that overrides a built-in may build on it.
    const from = builtin === link.id && link.data.overrides ? "builtin" : link.space.name;
    // A primitive is looked up too, to tell of a stale copy.
    const next = builtin
      ? await lookup.builtin(call, builtin, from)
      : await lookup.named(call, executor, from);

    if (builtin && isPrimitive(builtin)) {
      if (builtin === "mcp_client") await addServerFile(call, lookup, links);
      const merged = (key: "config" | "envConfig"): Config =>
        links.reduceRight((below, { data }) => mergeConfigs(below, data[key]), {});
      return {
        links,
        primitive: builtin,
        config: merged("config"),
        envConfig: merged("envConfig"),
        needs: links.flatMap(({ data }) => data.needs),
      };
    }
    link = await admit(call, links, { name: executor, tool: next, namedBy: link });
    links.push(link);
  }
}

function executorOf({ id, data }: Tool, links: Tool[]): string {
  // A server's file names how the earlier Kiwi reached it, which was with no handshake.
  const isServer = data.kind === "mcp_server" && data.language === "yaml";
  if (isServer && isPrimitive(builtinNamed(data.executor ?? "mcp_client") ?? ""))
    return "mcp_client";
  if (data.executor) return data.executor;
  throw chainError(
    "unsupported",
    { links },
    `"${id}" names no executor, so it can be listed but not run`,
    data.language === "python"
      ? 'Add __executor_id__ = "python_runtime" to it.'
      : `Give it an executor_id: another tool, or one of ${PRIMITIVES.join(", ")}.`,
  );
}

async function admit(
  call: Call,
  links: Tool[],
  { name, tool, namedBy }: { name: string; tool: Tool | undefined; namedBy: Tool },
): Promise<Tool> {
  const trail = { links, last: name };
  if (!tool) {
    const where =
      namedBy.space.name === "project" ? "the project or the user space" : "the user space";
    const hint = `Add it to ${where}, or correct the name in ${namedBy.path}.`;
    throw chainError("missing_dependency", trail, `The executor "${name}" is missing`, hint);
  }
  if (links.some(({ path }) => path === tool.path)) {
    const hint = `Have one of them name a runtime, or one of ${PRIMITIVES.join(", ")}.`;
    throw chainError("invalid_item", trail, "The executors form a cycle", hint);
  }
  // The primitive is a link too.
  if (links.length + 2 > call.limits.chain_length) {
    const cause = `The chain is longer than ${call.limits.chain_length}`;
    throw chainError("too_large", trail, cause, "Merge some of its executors.");
  }
  if (tool.space.name !== "builtin") await call.authorize(tool, "run");
  return tool;
}

/** An older child names its server's file in its config, beside its executor. */
async function addServerFile(call: Call, lookup: Lookup, links: Tool[]): Promise<void> {
  for (const [index, namedBy] of links.entries()) {
    const { server, server_config_path: path, url, command } = namedBy.data.config;
    const name = toText(server) ?? toText(path)?.replace(/^.*?\btools\/|\.ya?ml$/g, "");
    if (!name || url || command) continue;
    const tool = await lookup.named(call, name, namedBy.space.name);
    const above = links.slice(0, index + 1);
    links.splice(index + 1, 0, await admit(call, above, { name, tool, namedBy }));
    return;
  }
}
