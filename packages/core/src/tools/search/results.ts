import { bareTag, foldCase, jsonLength, shorten, tagAndParents } from "@kiwi/util";
import type { Entry, Reply } from "../../contract/item.js";
import { toList } from "../../contract/values.js";
import { identityOf } from "../../library/handlers.js";
import { ownRetirement } from "../../library/linking/succession.js";
import { complete, shrink, tidy } from "../replies.js";
import type { Scope } from "../scope.js";
import { briefResults } from "./brief.js";
import type { Found, SearchRequest } from "./request.js";

/** A description may be as long as its file, and a result is only there to choose by. */
const LONGEST_FIELD = 1_200;

const HELD = "Held until a person approves it: load it to see why.";

export type Described = Omit<Entry, "path" | "space"> & { source: string };

export function resultOf(scope: Scope, item: Described, score: number, more: Reply): Reply {
  const { handlers } = scope;
  const { source, title, description, category, tags } = item;
  const hidden = handlers.facets(item.type).filter((facet) => facet.hidden);
  // On Node 20, a literal that begins with a spread would leave a hidden class behind each time.
  return Object.assign(identityOf(handlers.get(item.type), item.id), {
    source,
    title: title && shorten(title, LONGEST_FIELD),
    description: description && shorten(description, LONGEST_FIELD),
    category,
    tags,
    ...item.fields,
    ...(!!item.fields.retired && { retired: undefined, status: ownRetirement(item).status }),
    ...Object.fromEntries(hidden.map(({ key }) => [key, undefined])),
    relevance_score: Math.round(score * 10_000) / 10_000,
    updated_at: new Date(item.updatedAt).toISOString(),
    ...more,
  });
}

/** A result with none of the item's own words, which are what a guard keeps from the model. */
export function heldResult(scope: Scope, item: Described, score: number): Reply {
  const { type, id, source, updatedAt } = item;
  const bare = { type, id, source, updatedAt, aliases: [], tags: [], fields: {} };
  return resultOf(scope, bare, score, { held: true, snippet: HELD });
}

/** The filter, for items that are in no index. */
export function passesFilter(item: Entry, { filter }: SearchRequest): boolean {
  const has = (values: unknown, wanted: string): boolean =>
    toList(values).map(foldCase).includes(foldCase(wanted));
  return (
    item.updatedAt >= (filter.since ?? -Infinity) &&
    (!filter.category ||
      foldCase(`${item.category}/`).startsWith(foldCase(`${filter.category}/`))) &&
    (filter.tags ?? []).every((tag) => has(item.tags.flatMap(tagAndParents), bareTag(tag))) &&
    Object.entries(filter.facets ?? {}).every(([key, value]) => has(item.fields[key], value))
  );
}

export interface Ranked {
  found: Found[];
  ranking: string;
  hint?: string;
  /** Some of what was searched lags behind its source. */
  isPending?: boolean;
}

export const pageOf = (found: Found[], { offset, limit }: SearchRequest): Promise<Reply[]> =>
  Promise.all(found.slice(offset, offset + limit).map((one) => one.describe()));

/** The reply, with as many results of the page as fit into it, and always one. */
export function searchReply(
  scope: Scope,
  request: SearchRequest,
  page: Reply[],
  { found, ranking, hint, isPending }: Ranked,
): Reply {
  const { steps, type = "all", source, offset, isBrief } = request;
  const query = isBrief && steps.length > 1 ? undefined : steps.join("\n");
  const room = scope.limits.reply_chars;
  const stale = isPending || page.some((result) => result.stale === true) || undefined;
  let frame = complete(scope, { query, type, source, ranking, stale, hint });
  let results = tidy(isBrief ? briefResults(scope, request, page) : page);
  if (scope.options.paged) {
    frame = shrink(frame, room / 2) as Reply;
    results = shrink(results, room - jsonLength(frame) - 70) as Reply[];
  }
  const next = offset + results.length;
  return {
    ...frame,
    results,
    total: results.length,
    ...(next < found.length && { next_offset: next }),
  };
}
