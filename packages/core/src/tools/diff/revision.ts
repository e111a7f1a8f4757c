import { basename, dirname, join, normalize } from "node:path";
import { fileHash, readIfPresent } from "@kiwi/store";
import * as z from "zod";
import { checkArguments } from "../../contract/arguments.js";
import { KiwiError } from "../../contract/errors.js";
import type { Reply } from "../../contract/item.js";
import type { DiffReply } from "../../contract/kiwi.js";
import { location } from "../../contract/tools.js";
import { bundleFiles } from "../../library/files.js";
import { pathInSpace, placeOf } from "../../library/layout.js";
import type { Library } from "../../library/library.js";
import { notFound } from "../../library/resolve.js";
import { checkBoundary } from "../../library/spaces.js";
import { noSuchRevision, type Timeline, timelineOf } from "../../library/timelines.js";
import { localFiles } from "../../sharing/local-copy.js";
import { type OldCopy, type OldFile, oldCopyOf } from "./old-copy.js";
import { unifiedDiff } from "./unified.js";

const text = z.string().optional();
const schema = z.strictObject({
  type: text,
  id: text,
  revision: z.string(),
  version: text,
  location,
});

/** An old file, and the absolute path at which it is now. Either may be missing. */
type Pair = [old: OldFile | undefined, now: string | undefined];

const hasRevision = ({ past }: Timeline, revision: string): boolean =>
  past.some((kept) => kept.revision === revision);

/** The timeline of the item under the name that it has now, if it was moved since the revision. */
async function followMoves(
  library: Library,
  from: Timeline,
  revision: string,
  lastMove = "",
): Promise<Timeline> {
  const { address } = from;
  const move = from.past
    .filter((kept) => kept.revision >= revision && kept.revision > lastMove)
    .findLast(
      ({ about }) => about.movedTo && about.id === address.id && about.space === address.space,
    );
  const to = move?.about.movedTo;
  const space = library.spaces.find(({ key }) => key === to?.space);
  const next = to && space && (await timelineOf(library, to, { location: space.name, revision }));
  if (!next || !hasRevision(next, revision)) return from;
  return followMoves(library, next, revision, move.revision);
}

async function pairsOf(
  library: Library,
  { space, entry }: Timeline,
  { own, inBundle, helpers, isWhole }: OldCopy,
): Promise<Pair[]> {
  const pairs: Pair[] = own ? [[own, entry?.path]] : [];
  const isBundle =
    entry && placeOf(library.handlers.get(entry.type).files, space, entry.path).bundle;
  const present = isBundle && isWhole ? bundleFiles(library, space, entry.path).map(normalize) : [];
  for (const name of [...new Set([...inBundle.keys(), ...present])].sort()) {
    pairs.push([inBundle.get(name), isBundle ? join(dirname(entry.path), name) : undefined]);
  }

  // A move takes helpers along, and renames one that has the item's name.
  const needed = (entry && helpers.size > 0 && (await localFiles(library, entry))?.slice(1)) || [];
  for (const old of helpers.values()) {
    const place = join(space.root, old.path);
    const now =
      needed.find(({ source }) => source === place) ??
      needed.find(({ bytes }) => old.bytes && fileHash(bytes) === fileHash(old.bytes)) ??
      needed.find(({ path }) => basename(path) === basename(place));
    pairs.push([old, now?.source ?? place]);
  }
  return pairs;
}

/** Compares an item's files as they were before a revision's change with those that it has now. */
export async function diffRevision(library: Library, input: Reply): Promise<DiffReply> {
  const { type, id, revision, version, location } = checkArguments(schema, input, "diff");
  if (!type || !id || version) {
    throw new KiwiError({
      code: "invalid_argument",
      message: version ? "A revision cannot go with a version." : "A revision needs its item.",
      hint: "Name one item and one of its revisions, as in: kiwi diff TYPE ID --revision REVISION",
    });
  }
  const named = await timelineOf(library, { type, id }, { location, revision });
  if (!named) throw await notFound(library, type, id);
  if (!hasRevision(named, revision)) throw noSuchRevision(named.address, revision);

  const timeline = await followMoves(library, named, revision);
  const { space, address } = timeline;
  const { format } = library.handlers.get(type);
  const declared = (path: string, bytes?: Uint8Array) => bytes && format.encodingOf?.(bytes, path);
  let diff = "";
  for (const [old, path] of await pairsOf(
    library,
    timeline,
    oldCopyOf(library, timeline, revision),
  )) {
    if (path) checkBoundary(space, path);
    const bytes = path ? readIfPresent(path) : undefined;
    const label = path ? pathInSpace(space, path) : "";
    const was = old?.path ?? label;
    const encoding = old?.encoding ?? declared(was, old?.bytes);
    diff += await unifiedDiff(
      { label: was, state: revision, bytes: old?.bytes, encoding },
      { label, state: "local", bytes, encoding: declared(label, bytes) },
    );
  }
  const item = { type, id: address.id, name: address.id, version: revision, revision, diff };
  return { items: diff ? [item] : [] };
}
