// A server's resources, as one tool that lists and reads them.
import { type Call, isKiwiError, type Reply } from "@kiwi/core/plugin";
import { isRecord } from "@kiwi/util";
import type { Config } from "../config.js";
import type { Request } from "./connection.js";
import { pagesOf } from "./pages.js";
import { withoutBytes } from "./result.js";
import type { RemoteTool } from "./server.js";

type Send = (request: Request) => Promise<Config>;

/** Its id and its filters read `read_resource`, yet it equals no name of a server's own tool. */
export const READER_NAME = "read\0resource";

const METHOD_NOT_FOUND = -32601;
/** A listing ends with the page that reaches this many, and says where to go on. */
const LISTED = 200;
const MAX_PAGES = 100;

const LISTS = { resources: "resources/list", resourceTemplates: "resources/templates/list" };

export const readerFor = (server: string): RemoteTool => ({
  name: READER_NAME,
  description: `Read a resource of ${server} by its uri. Without one, list its resources and their URI templates.`,
  inputSchema: {
    type: "object",
    properties: {
      uri: { type: "string", description: "From the list, or a template filled in." },
      cursor: { type: "string", description: "The next_cursor of a list that was cut short." },
    },
    additionalProperties: false,
  },
});

async function list(
  send: Send,
  key: keyof typeof LISTS,
  most: number,
  cursor?: unknown,
): Promise<{ entries: Config[]; next?: unknown }> {
  const ask = (params: Config): Promise<Config> =>
    send({ method: LISTS[key], params }).catch((error: unknown) => {
      // Many servers have only one of the two lists.
      if (isKiwiError(error) && error.details.rpc_code === METHOD_NOT_FOUND) return {};
      throw error;
    });
  let entries: Config[] = [];
  let pages = 0;
  for await (const page of pagesOf(ask, cursor)) {
    entries = entries.concat([page[key]].flat().filter(isRecord));
    if (entries.length >= most || ++pages >= MAX_PAGES) return { entries, next: page.nextCursor };
  }
  return { entries };
}

/** Some SDKs announce resources for every server, so only the lists can tell. */
export async function listsResources(send: Send): Promise<boolean> {
  for (const key of ["resourceTemplates", "resources"] as const) {
    const { entries, next } = await list(send, key, 1);
    if (entries.length > 0 || next) return true;
  }
  return false;
}

/** One text comes as it is. Anything else is a list of parts, with bytes as files. */
export async function readResource(
  call: Call,
  send: Send,
  { uri, cursor }: Config,
): Promise<Reply> {
  if (!uri) {
    const { entries: resources, next } = await list(send, "resources", LISTED, cursor);
    const templates = cursor ? [] : (await list(send, "resourceTemplates", Infinity)).entries;
    return { result: { resources, templates, ...(next ? { next_cursor: next } : {}) } };
  }
  const { contents } = await send({ method: "resources/read", params: { uri } });
  const parts = [contents].flat().filter(isRecord);
  if (parts.length === 1 && typeof parts[0]?.text === "string") return { result: parts[0].text };
  const files: string[] = [];
  const result = await Promise.all(
    parts.map((resource) =>
      typeof resource.blob === "string" ? withoutBytes({ resource }, files, call) : resource,
    ),
  );
  return { result, ...(files.length > 0 && { files }) };
}
