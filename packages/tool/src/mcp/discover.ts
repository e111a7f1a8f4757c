import { isKiwiError, toText } from "@kiwi/core/plugin";
import { isRecord, isTimeout, withTimeout } from "@kiwi/util";
import { asConfig } from "../config.js";
import type { Connection } from "./connection.js";
import { serverError } from "./diagnosis.js";
import { listTools } from "./list-tools.js";
import { openConnection } from "./open.js";
import { listsResources } from "./resources.js";
import type { RemoteTool, Server, StartChild } from "./server.js";

export interface Discovery {
  transport: Server["transport"];
  tools: RemoteTool[];
  /** Only where it was asked for. */
  hasResources: boolean;
}

const RESOURCES_SECONDS = 2;

/** Lists a server's tools, and names the transport that worked. A time-out counts as silence. */
export async function discover(
  server: Server,
  startChild: StartChild,
  signal: AbortSignal,
  { withResources = false } = {},
): Promise<Discovery> {
  let connection: Connection | undefined;
  try {
    connection = await openConnection(server, startChild, signal);
    const tools = [...(await listTools(connection, signal))].map((named) => toolOf(...named));
    const hasResources = withResources && (await offersResources(connection, signal));
    return { transport: connection.server.transport, tools, hasResources };
  } catch (error) {
    if (signal.aborted && !isTimeout(signal.reason)) throw signal.reason;
    if (!connection || (isKiwiError(error) && error.details.diagnosis)) throw error;
    throw serverError(connection.server, connection.diagnose(error, signal));
  } finally {
    await connection?.close();
  }
}

/** A list that is slow or fails costs nobody the tools: the server is then taken at its word. */
async function offersResources(connection: Connection, signal: AbortSignal): Promise<boolean> {
  if (!connection.announcesResources) return false;
  return withTimeout(signal, RESOURCES_SECONDS, (limit) =>
    listsResources((request) => connection.request(request, { signal: limit })),
  ).catch((error: unknown) => {
    if (signal.aborted && !isTimeout(signal.reason)) throw error;
    return true;
  });
}

function toolOf(name: string, listed: Record<string, unknown>): RemoteTool {
  const { destructiveHint, readOnlyHint, title } = asConfig(listed.annotations);
  return {
    name,
    description: typeof listed.description === "string" ? listed.description : "",
    inputSchema: isRecord(listed.inputSchema) ? listed.inputSchema : { type: "object" },
    title: toText(listed.title ?? title),
    // For a tool that says it writes, the protocol's default for the first hint is true.
    destructive:
      destructiveHint === true ||
      (readOnlyHint === false && destructiveHint !== false) ||
      undefined,
  };
}
