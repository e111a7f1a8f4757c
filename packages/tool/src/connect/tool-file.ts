import { isDeepStrictEqual } from "node:util";
import { writeYaml } from "@kiwi/core/plugin";
import { sha256, withoutUndefined } from "@kiwi/util";
import { isBuiltin } from "../builtins.js";
import { asConfig, type Config } from "../config.js";
import type { Tool } from "../definition.js";
import { READER_NAME } from "../mcp/resources.js";
import type { RemoteTool } from "../mcp/server.js";
import { SERVER_KEYS } from "../mcp/settings.js";

const MAX_NAME_CHARS = 50;

const shortHash = (value: unknown): string => sha256(JSON.stringify(value) ?? "").slice(0, 8);

/** The id of a remote tool's file, and the one it gets if that is taken by another of the server's. */
export function idsFor(server: string, name: string): [plain: string, unique: string] {
  const safe = name.replace(/[^\w.-]|\.$/g, "_");
  const unique = `${server}__${safe.slice(0, MAX_NAME_CHARS)}-${shortHash(name)}`;
  return [safe.length > MAX_NAME_CHARS + 9 ? unique : `${server}__${safe}`, unique];
}

export const remoteNameOf = ({ data: { config } }: Tool): string =>
  config.resources === true ? READER_NAME : String(config.tool_name);

/** Whether `connect` wrote this very file. A copy or a renamed one is the user's. */
export const isWrittenFor = (server: string, tool: Tool): boolean =>
  tool.data.connected?.server === server && idsFor(server, remoteNameOf(tool)).includes(tool.id);

/** The keys that repeat the server's words. */
const remoteFields = (tool: RemoteTool): Config => ({
  title: tool.title,
  description: tool.description || undefined,
  destructive: tool.destructive,
  input_schema: tool.inputSchema,
});

/** A hash for each of those, to tell later the server's changes from the user's. */
const digestOf = (tool: RemoteTool): string =>
  Object.values(remoteFields(tool)).map(shortHash).join("-");

const executorFor = ({ transport }: Config): string =>
  transport === "stdio" ? "mcp_stdio" : "mcp_http";

export function newFile(
  server: string,
  tool: RemoteTool,
  settings: Config,
  filter?: string[],
): Promise<string> {
  const { input_schema, ...described } = remoteFields(tool);
  return writeYaml({
    tool_type: "mcp",
    ...described,
    category: `mcp/${server}`,
    executor_id: executorFor(settings),
    requires: [`mcp.${server}`],
    connected: withoutUndefined({ server, digest: digestOf(tool), tools: filter }),
    config: {
      ...settings,
      ...(tool.name === READER_NAME ? { resources: true } : { tool_name: tool.name }),
    },
    input_schema,
  });
}

export const settingsOf = ({ data: { config } }: Tool): Config =>
  Object.fromEntries(SERVER_KEYS.filter((key) => key in config).map((key) => [key, config[key]]));

/** The keys to change in a file that exists. Without new `settings`, it keeps its own. */
export function changesTo(
  file: Tool,
  tool: RemoteTool,
  settings: Config | undefined,
  filter?: string[],
): Config {
  const { connected, executor = "" } = file.data;
  const digest = digestOf(tool);
  const before = connected?.digest?.split("-") ?? [];
  const reworded = Object.entries(remoteFields(tool)).filter(
    ([, value], index) => shortHash(value) !== before[index],
  );
  const changes: Config = Object.fromEntries(reworded);
  if (reworded.length > 0 || !isDeepStrictEqual(filter, connected?.tools))
    changes.connected = withoutUndefined({ ...connected, digest, tools: filter });
  if (!settings || isDeepStrictEqual(settings, settingsOf(file))) return changes;

  const others = Object.entries(asConfig(file.metadata.config)).filter(
    ([key]) => !(SERVER_KEYS as string[]).includes(key.toLowerCase()),
  );
  changes.config = { ...settings, ...Object.fromEntries(others) };
  if (isBuiltin(executor)) changes.executor_id = executorFor(settings);
  return changes;
}
