import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  describeRevision,
  namesIn,
  pruneRevisions,
  type Revision,
  readRevision,
  revisionsIn,
} from "@kiwi/store";
import { attempt } from "@kiwi/util";
import type { ItemRef } from "../contract/item.js";
import type { Locked } from "../formats/lockfile.js";
import type { Library } from "./library.js";
import type { Origin } from "./origins.js";
import { folderName } from "./spaces.js";

/** An item, and the key of the space that it is or was in. */
export interface Address extends ItemRef {
  space: string;
}

/** What a revision says about the change that made it. */
export interface RevisionMeta extends Address {
  action: string;
  /** Who made the change, as in the record of activity. */
  client?: string;
  /** The item's own file before the change, relative to the space. */
  path?: string;
  /** Other items that changed with it, each with a revision of the same name. */
  along?: Address[];
  /** The old values of the metadata that changed, where that is all that did. */
  fields?: Record<string, unknown>;
  /** The other files of that id, which stayed when this one was removed. */
  namesakes?: string[];
  /** That of the old bytes, unless they declare another. Release 0.1.0 recorded none. */
  encoding?: string;
  movedFrom?: Address;
  movedTo?: Address;
  origin?: Origin;
  locked?: Locked;
}

export interface RevisionEntry {
  revision: string;
  about: RevisionMeta;
}

type State = Pick<Library, "statePath">;

const DAY_MS = 24 * 3600 * 1000;

const revisionsRoot = (library: State): string => join(library.statePath, "revisions");

export const revisionFolder = (library: State, { space, type, id }: Address): string =>
  join(revisionsRoot(library), space, type, folderName(id, id));

export const openRevision = (
  library: State,
  address: Address,
  revision: string,
): Revision<RevisionMeta> | undefined => readRevision(revisionFolder(library, address), revision);

function entriesIn(folder: string, names: string[]): RevisionEntry[] {
  return names.flatMap((revision) => {
    const about = describeRevision<RevisionMeta>(folder, revision);
    return about ? [{ revision, about }] : [];
  });
}

/** An item's revisions, newest first, with those it had under earlier names. */
export function revisionsOf(library: State, address: Address, before = "~"): RevisionEntry[] {
  const folder = revisionFolder(library, address);
  const own = entriesIn(
    folder,
    revisionsIn(folder).filter((revision) => revision < before),
  );
  const move = own.find(({ about }) => about.movedFrom);
  const earlier = move?.about.movedFrom
    ? revisionsOf(library, move.about.movedFrom, move.revision)
    : [];
  const all = new Map([...earlier, ...own].map((entry) => [entry.revision, entry]));
  return [...all.values()].sort((a, b) => (a.revision < b.revision ? 1 : -1));
}

/** The newest revision of each item of a type that has any. */
export function newestOfEach(library: State, space: string, type: string): RevisionEntry[] {
  const parent = join(revisionsRoot(library), space, type);
  return namesIn(parent).flatMap((name) =>
    entriesIn(join(parent, name), revisionsIn(join(parent, name)).slice(0, 1)),
  );
}

/** Removes expired revisions, once a day. */
export function pruneOldRevisions(library: State): void {
  const marker = join(library.statePath, "pruned");
  if (Date.now() - (attempt(() => statSync(marker).mtimeMs) ?? 0) < DAY_MS) return;
  const below = (folder: string): string[] => namesIn(folder).map((name) => join(folder, name));
  attempt(() => {
    writeFileSync(marker, "");
    for (const folder of below(revisionsRoot(library)).flatMap(below).flatMap(below)) {
      attempt(() => pruneRevisions(folder));
    }
  });
}
