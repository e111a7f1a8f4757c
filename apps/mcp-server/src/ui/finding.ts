import type { SearchResult } from "@kiwi/core";
import { VERSION } from "../version.js";
import type { Library, Output, Result, SearchQuery } from "./protocol.js";
import { PAGE_SIZE, type Visit, withCall } from "./visit.js";

export const library = (visit: Visit): Promise<Library> =>
  withCall(visit, async (call) => {
    const types: Library["types"] = [];
    for (const type of visit.kiwi.types.filter((name) => name !== "job")) {
      const count = await call.count({ type, spaces: ["project", "user"], shadowed: true });
      types.push({ type, count });
    }
    return { version: VERSION, project: call.projectPath, types };
  });

function resultOf(found: SearchResult): Result {
  const { type, id, title, description, snippet, category, tags = [], updated_at } = found;
  const { held, offset, heading, page, file } = found as Partial<Result>;
  return {
    ...{ type, title, description, category, tags, updated_at, held, offset, heading, page, file },
    id: String(found.qualified_id ?? id),
    source: (found.location ?? found.source) as Result["source"],
    // That of a held item is advice for an agent.
    snippet: held ? undefined : snippet,
    deleted: found.source === "deleted",
    retired: Boolean(found.superseded_by ?? found.status),
  };
}

export async function search(visit: Visit, request: SearchQuery): Promise<Output<"search">> {
  const { query, tag, source = "local", offset = 0, ...filters } = request;

  const { results, next_offset, notices } = await visit.kiwi.search(
    {
      ...{ ...filters, source, offset, limit: PAGE_SIZE },
      query: query.trim() || "*",
      tags: tag ? [tag] : undefined,
    },
    visit.reading,
  );
  const more = next_offset !== undefined;
  return {
    results: results.map(resultOf),
    offset,
    page_size: PAGE_SIZE,
    more,

    notices,
  };
}
