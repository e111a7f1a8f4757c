import { isKiwiError } from "@kiwi/core/plugin";
import { isRecord } from "@kiwi/util";
import type { Config } from "../config.js";
import type { Connection } from "./connection.js";
import { serverError } from "./diagnosis.js";
import { pagesOf } from "./pages.js";

const MAX_TOOLS = 10_000;

/** Every tool of a server as it lists them, by name. */
export async function listTools(
  connection: Connection,
  signal: AbortSignal,
): Promise<Map<string, Record<string, unknown>>> {
  const tools = new Map<string, Record<string, unknown>>();
  const ask = (params: Config): Promise<Config> =>
    connection.request({ method: "tools/list", params }, { signal }).catch((error: unknown) => {
      // Some servers have tools without announcing them, so each is asked.
      if (connection.hasTools || !isKiwiError(error) || !error.details.rpc_code) throw error;
      return {};
    });
  for await (const page of pagesOf(ask)) {
    for (const listed of Array.isArray(page.tools) ? page.tools : []) {
      if (isRecord(listed) && typeof listed.name === "string" && listed.name !== "") {
        tools.set(listed.name, listed);
      }
    }
    if (tools.size > MAX_TOOLS) {
      throw serverError(connection.server, {
        reason: "rejected",
        diagnosis: `The server lists more than ${MAX_TOOLS} tools.`,
        hint: "Have it offer fewer.",
      });
    }
  }
  return tools;
}
