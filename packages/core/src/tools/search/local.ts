import type { Answer, Hit, Query } from "@kiwi/search";
import { isKiwiError } from "../../contract/errors.js";
import type { Entry, Reply, SpaceName } from "../../contract/item.js";
import { authorize } from "../../library/guards.js";
import { pick, toEntry } from "../../library/indexed-spaces.js";
import type { IndexedSpace } from "../../library/open-indexes.js";
import { hasOrigins, originOf } from "../../library/origins.js";
import { readItem } from "../../library/read.js";
import { distinct, qualifiedId } from "../../library/resolve.js";
import { withinReach } from "../nested/nesting.js";
import type { Scope } from "../scope.js";
import type { Found, SearchRequest } from "./request.js";
import { heldResult, resultOf } from "./results.js";
import { type Local, withSuccessors } from "./retired.js";

/** How far down a search looks for results to put ahead of retired ones. */
const DEEPEST = 400;

/** Whether a guard refuses an item that somebody else wrote. The user's own are not reread. */
async function isHeld(scope: Scope, entry: Entry, mayBeForeign: boolean): Promise<boolean> {
  if (!scope.guards.length) return false;
  const from =
    entry.fields.origin || (mayBeForeign && (await originOf(scope, entry.space, entry)).from);
  if (!from) return false;
  return readItem(scope, entry)
    .then((item) => authorize(scope, item, "read"))
    .then(
      () => false,
      (error) => isKiwiError(error) && error.code === "approval_required",
    );
}

function toFound(
  scope: Scope,
  { space, index }: IndexedSpace,
  hit: Hit,
  mayBeForeign: boolean,
): Local[] {
  const { score, snippet, passage } = hit;
  const entry = toEntry(space, hit.entry);
  const { id, type, path, updatedAt } = entry;
  const { files, details } = scope.handlers.get(type);
  const all = hit.hasNamesake ? index.lookup(type, id).filter((other) => other.id === id) : [];
  const namesakes = distinct(files, space, all);
  if (all.length > 1 && !namesakes.some((other) => other.path === path)) return [];

  const describe = async (): Promise<Reply> => {
    const item = { source: space.name, ...entry };
    if (await isHeld(scope, entry, mayBeForeign)) return heldResult(scope, item, score);
    return resultOf(scope, item, score, {
      qualified_id: namesakes.length > 1 ? qualifiedId(files, entry, namesakes) : undefined,
      ...(await details?.(entry, scope.call)),
      ...(passage && { offset: passage.offset, heading: passage.heading, ...passage.fields }),
      snippet,
    });
  };
  const key = `${path} ${passage?.fields?.file} ${passage?.offset}`;
  return [{ id, type, key, score, updatedAt, entry, describe }];
}

export function spacesFor({ source, isListing, type }: SearchRequest): SpaceName[] {
  if (source === "project" || source === "user") return [source];
  // A listing of everything is about the user's own library.
  return isListing && !type ? ["project", "user"] : ["project", "user", "builtin"];
}

/** The first `count` local results, and maybe a few more. */
export async function searchLocally(
  scope: Scope,
  indexed: IndexedSpace[],
  request: SearchRequest,
  count: number,
): Promise<{ found: Found[]; ranking: Answer["ranking"] }> {
  const { engine, handlers } = scope;
  const { text, filter, matchAll, recent, type, isListing } = request;
  const query: Omit<Query, "limit"> = {
    ...{ text, filter, matchAll, recent },
    indexes: indexed.map(({ index }) => index),
    within: pick(indexed, spacesFor(request)).map(({ index }) => index),
    severalPassages: type !== undefined,
    learnt: await scope.activity.learntIn(scope.job.record.project, scope.notices),
    offset: 0,
  };
  const withOrigins = pick(indexed, ["project", "user"]).filter(({ space }) =>
    hasOrigins(scope, space),
  );
  const isBuiltIn = (hit: Hit): boolean => hit.index === indexed.at(-1)?.index;
  const builtinFirst = isListing && !recent && type && handlers.get(type).files.builtinFirst;
  const admit = (item: Entry, score: number, snippet: string): Local[] => {
    const spaces = pick(indexed, spacesFor(request));
    const rowsIn = ({ index }: IndexedSpace) =>
      index.lookup(item.type, item.id).filter(({ id }) => id === item.id);
    // The first space that has the id hides the others.
    const within = spaces.find((each) => rowsIn(each).length > 0);
    const entry = within && rowsIn(within).find(({ path }) => path === item.path);
    if (!entry) return [];
    const hit = { index: within.index, entry, hasNamesake: true, score, snippet };
    return toFound(scope, within, hit, withOrigins.includes(within));
  };

  // Copies of one skill count once, so a page can come out short and has to be asked for again.
  for (let limit = builtinFirst ? Number.MAX_SAFE_INTEGER : count; ; limit *= 2) {
    const { hits, more, ranking, meaning, notices } = await engine.search({ ...query, limit });
    const asked = { text, meaning, found: hits.map(({ entry }) => entry) };
    if (!isListing) scope.asked = [...(scope.asked ?? []), asked];
    for (const notice of notices) scope.notices.add(notice);
    if (builtinFirst) hits.sort((a, b) => Number(isBuiltIn(b)) - Number(isBuiltIn(a)));
    const shown = new Set<string>();
    const matching = hits.flatMap((hit) => {
      // A bundle is one result, whichever of its files match.
      const { type, path } = hit.entry;
      if (handlers.get(type).files.bundles && shown.has(path)) return [];
      shown.add(path);
      const within = indexed.find(({ index }) => index === hit.index);
      const ones = within ? toFound(scope, within, hit, withOrigins.includes(within)) : [];
      return builtinFirst && isBuiltIn(hit)
        ? ones.map((one) => ({ ...one, isPinned: true }))
        : ones;
    });
    const ranked = await withSuccessors(scope, indexed, request, matching, admit);
    const found = await withinReach(scope, ranked, ({ entry }) => entry);
    // A retired item may have moved below some that have not been fetched yet.
    const isSettled =
      recent || limit >= DEEPEST || (found[count - 1]?.score ?? 0) >= (hits.at(-1)?.score ?? 0);
    if ((found.length >= count && isSettled) || !more) return { found, ranking };
  }
}
