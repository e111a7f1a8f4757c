import { join, posix } from "node:path";
import { timeOfRevision } from "@kiwi/store";
import type { Entry, ItemRef, SpaceName } from "../contract/item.js";
import { KiwiError } from "../errors.js";
import { type Scope, spaceNamed, writableSpaces } from "../scope.js";
import type { LocalSpace } from "../spaces.js";
import { quoted } from "../values.js";
import { type Address, openRevision, type PastEntry, pastOf } from "../writing/past.js";
import { placeOf } from "./layout.js";
import { type OpenItem, openItem } from "./read.js";
import { findEntry } from "./resolve.js";

/** An item and its revisions. Either may be missing. */
export interface Timeline {
  space: LocalSpace;
  address: Address;
  entry?: Entry;
  past: PastEntry[];
}

/** The timeline that a name means: of the first space in which the item is, or has been. */
export async function timelineOf(
  scope: Scope,
  { type, id }: ItemRef,
  { location, revision }: { location?: SpaceName; revision?: string },
): Promise<Timeline | undefined> {
  const timelines: Timeline[] = [];
  for (const space of location ? [spaceNamed(scope, location)] : writableSpaces(scope)) {
    const entry = await findEntry(scope, type, id, { spaces: [space.name] });
    const address = { space: space.key, type, id: entry?.id ?? id.normalize("NFC") };
    const past = pastOf(scope.runtime, address);
    if (entry || past.length > 0) timelines.push({ space, address, entry, past });
  }
  const hasRevision = ({ past }: Timeline): boolean =>
    past.some((kept) => kept.revision === revision);
  const hasMovedOn = ({ entry, past }: Timeline): boolean => !entry && !!past[0]?.about.movedTo;
  const present = timelines.filter((timeline) => !hasMovedOn(timeline));
  return present.find(hasRevision) ?? timelines.find(hasRevision) ?? present[0] ?? timelines[0];
}

export const noSuchRevision = ({ type, id }: ItemRef, revision?: string): KiwiError =>
  new KiwiError({
    code: "not_found",
    message: `The ${type} ${quoted(id)} has no ${revision ? `revision ${quoted(revision)}` : "revisions"}.`,
    hint: 'The action "history" lists them. One is kept for 30 days whenever Kiwi overwrites or removes a file.',
  });

/** The item as it was before the change that made a revision. */
export async function openOldCopy(
  scope: Scope,
  space: LocalSpace,
  { revision, about }: PastEntry,
): Promise<OpenItem> {
  const kept = openRevision(scope.runtime, about.movedFrom ?? about, revision);
  const own = kept?.files.find((file) => file.path === kept.about.path);
  if (!kept || !own?.bytes) throw noSuchRevision(about, revision);

  const path = join(space.root, own.path);
  const { folder, bundle } = placeOf(scope.runtime.handlers.get(about.type).files, space, path);
  const updatedAt = Date.parse(timeOfRevision(revision) ?? "");
  const source = { space, id: about.id, path, folder, bytes: own.bytes, updatedAt };
  const item = await openItem(scope.runtime, about.type, source);
  const others = kept.files.flatMap(({ path, bytes }) =>
    bytes && path !== own.path ? [{ path, bytes }] : [],
  );
  item.carried = [{ path: own.path, bytes: own.bytes }, ...others];
  if (bundle) item.files = others.map((file) => posix.relative(posix.dirname(own.path), file.path));
  item.parsed.origin ??= kept.about.origin?.from;
  return item;
}
