// Compares the files that `connect` wrote with what their servers list now.
import { isDeepStrictEqual } from "node:util";
import { type Call, type Entry, type Problem, toKiwiError, toList } from "@kiwi/core/plugin";
import { groupBy, shellWords, shorten } from "@kiwi/util";
import { firstDenied } from "../capabilities.js";
import { asConfig, type Config } from "../config.js";
import type { Definition, Tool } from "../definition.js";
import type { Engine } from "../engine.js";
import { withMasking } from "../masking.js";
import { READER_NAME } from "../mcp/resources.js";
import type { RemoteTool } from "../mcp/server.js";
import { resolveServer } from "../mcp/settings.js";
import { serverCapability } from "../primitives/mcp-client.js";
import { variablesIn } from "../template.js";
import { discoverSignedIn } from "./discover-signed-in.js";
import { changesTo, idsFor, isWrittenFor, remoteNameOf, settingsOf } from "./tool-file.js";
import { chosenTools } from "./tool-filter.js";

const MOST_NAMED = 5;
const LONGEST_NAME = 60;
const WORDS: Record<string, string> = {
  input_schema: "inputs",
  destructive: "mark as destructive",
};

type Found = Problem & { item: Tool };

/** Asks as connecting again would, on the terms of that file, but sends nobody to sign in. */
async function listTools(call: Call, engine: Engine, name: string, file: Tool) {
  await call.authorize(file, "run");
  const { space } = file;
  const settings = settingsOf(file);
  const rights = await call.rights(file);
  const owner = { rights, space, wants: variablesIn(settings), withoutShell: true };
  const { server, environment } = resolveServer(call, engine.runner, settings, owner);
  const connecting = { name, server, settings, space, rights, mask: environment.mask };
  const terms = { parameters: {}, oauth: {}, isConnected: true, isTyped: false };
  const unattended = { ...engine, showSignInPage: undefined };
  const found = await withMasking(environment, () =>
    discoverSignedIn(call, unattended, { ...connecting, ...terms }),
  );
  return found.tools;
}

/** Whether a call that fits the old schema may now fail: an input is gone, of another type, or newly required. */
function breaksCalls(before: Config, now: Config): boolean {
  const inputs = asConfig(now.properties);
  const isChanged = ([name, input]: [string, unknown]): boolean =>
    !(name in inputs) || !isDeepStrictEqual(asConfig(input).type, asConfig(inputs[name]).type);
  return (
    Object.entries(asConfig(before.properties)).some(isChanged) ||
    toList(now.required).some((name) => !toList(before.required).includes(name))
  );
}

function changeOf(
  file: Tool,
  tool: RemoteTool | undefined,
): Omit<Problem, "kind" | "hint"> | undefined {
  if (!tool) return { message: "Its server no longer has this tool.", near: ["tool_name"] };
  const { connected, schema = {}, destructive } = file.data;
  const changes = changesTo(file, tool, undefined, connected?.tools);
  // The file's digest also tells apart the same keys in another order.
  if (isDeepStrictEqual(schema, tool.inputSchema)) delete changes.input_schema;
  const keys = Object.keys(changes).filter((key) => key !== "connected");
  if (keys.length === 0) return undefined;
  const isBroken =
    (keys.includes("input_schema") && breaksCalls(schema, tool.inputSchema)) ||
    (keys.includes("destructive") && tool.destructive && !destructive);
  return {
    severity: isBroken ? "error" : "warning",
    message: `Its server has changed this tool's ${keys.map((key) => WORDS[key] ?? key).join(" and ")}.`,
    near: keys.slice(-1),
  };
}

async function changesOf(
  call: Call,
  engine: Engine,
  server: string,
  files: [Tool, ...Tool[]],
  ids: Set<string>,
): Promise<Found[]> {
  const [first] = files;
  const kind = "changed_tool";
  const denied = firstDenied([`mcp.${server}`, serverCapability(settingsOf(first))], engine.deny);
  if (denied) {
    call.notice(`"${server}" was not asked, since the capability ${denied} is denied.`);
    return [];
  }
  let tools: RemoteTool[];
  try {
    tools = await listTools(call, engine, server, first);
  } catch (error) {
    call.signal.throwIfAborted();
    const { code, message, hint } = toKiwiError(error);
    const notAsked = `"${server}" could not be asked. ${message}`;
    if (code !== "approval_required")
      return [
        { item: first, kind, severity: "warning", message: notAsked, hint, near: ["config"] },
      ];
    call.notice(`${notAsked} ${hint}`);
    return [];
  }

  const again = shellWords(["kiwi", "connect", server, "--location", first.space.name]);
  const hint = `Run: ${again}. Then look over the items that use it.`;
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const found = files.flatMap((item): Found[] => {
    const name = remoteNameOf(item);
    const change = name !== READER_NAME && changeOf(item, byName.get(name));
    return change ? [{ item, kind, hint, ...change }] : [];
  });
  const filter = files.find(({ data }) => data.connected?.tools)?.data.connected?.tools;
  const known = new Set(files.map(remoteNameOf));
  const added = chosenTools({ ...call, notice() {} }, tools, filter)
    .filter(({ name }) => !known.has(name) && !ids.has(idsFor(server, name)[0]))
    .map(({ name }) => shorten(name, LONGEST_NAME));
  if (added.length === 0) return found;
  const more = added.length > MOST_NAMED ? ` and ${added.length - MOST_NAMED} more` : "";
  const message = `"${server}" has tools that are not here: ${added.slice(0, MOST_NAMED).join(", ")}${more}.`;
  return [...found, { item: first, kind, severity: "warning", message, hint: `Run: ${again}` }];
}

/** For the tools of one space. Each server is asked once, and all of them at the same time. */
export async function changedTools(call: Call, engine: Engine, entries: Entry[]): Promise<Found[]> {
  const written: Tool[] = [];
  for (const entry of entries.filter(({ id }) => id.includes("__"))) {
    const file = await call.read<Definition>(entry).catch(() => undefined);
    if (file?.data.connected && isWrittenFor(file.data.connected.server, file)) written.push(file);
  }
  const ids = new Set(entries.map(({ id }) => id));
  const servers = [...groupBy(written, ({ data }) => data.connected?.server ?? "")];
  const found = servers.map(([server, files]) =>
    changesOf(call, engine, server, files as [Tool, ...Tool[]], ids),
  );
  return (await Promise.all(found)).flat();
}
