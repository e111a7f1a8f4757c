import { dirname, join, relative } from "node:path";
import { isWithin } from "@kiwi/store";
import { placeOf } from "../../library/layout.js";
import type { Library } from "../../library/library.js";
import { openRevision } from "../../library/revisions.js";
import { noSuchRevision, type Timeline } from "../../library/timelines.js";

export interface OldFile {
  /** Relative to the space that it was in. */
  path: string;
  /** Absent for a file that came later. */
  bytes?: Uint8Array;
  encoding?: string;
}

export interface OldCopy {
  own?: OldFile;
  /** By their paths in the item's folder, which a move does not change. */
  inBundle: Map<string, OldFile>;
  helpers: Map<string, OldFile>;
  /** Whether it names every file that the item's folder had. Otherwise the rest are unchanged. */
  isWhole: boolean;
}

/**
 * An item's files as they were before a revision's change. A revision holds only the files that
 * changed, so each comes from the first revision, from that one on, that has it.
 */
export function oldCopyOf(library: Library, timeline: Timeline, revision: string): OldCopy {
  const { space, address, past } = timeline;
  const layout = library.handlers.get(address.type).files;
  const copy: OldCopy = { inBundle: new Map(), helpers: new Map(), isWhole: false };
  for (const entry of past.filter((each) => each.revision >= revision).reverse()) {
    const kept = openRevision(library, entry.about.movedFrom ?? entry.about, entry.revision);
    if (!kept) throw noSuchRevision(address, entry.revision);
    const own = join(space.root, kept.about.path ?? "");
    const { bundle } = placeOf(layout, space, own);
    for (const { path, bytes, after } of kept.files) {
      const absolute = join(space.root, path);
      if (absolute === own) {
        const { encoding } = kept.about;
        copy.own ??= { path, bytes, encoding: encoding === "utf-8" ? undefined : encoding };
        // A move or a deletion keeps all of them.
        copy.isWhole = !after;
      } else if (bundle && isWithin(bundle, absolute)) {
        const name = relative(dirname(own), absolute);
        if (!copy.inBundle.has(name)) copy.inBundle.set(name, { path, bytes });
      } else if (bytes && !copy.helpers.has(path)) copy.helpers.set(path, { path, bytes });
    }
    if (copy.isWhole) break;
  }
  return copy;
}
