import { attempt } from "@kiwi/util";
import type { Lock } from "../../formats/lockfile.js";
import { refOf } from "../../formats/lockfile.js";
import { readInSpace } from "../../library/files.js";
import type { Library } from "../../library/library.js";
import { lockPath, readLock } from "../../library/lockfile.js";
import { readItem } from "../../library/read.js";
import type { ContentCheck } from "./contents.js";
import { type Findings, plainFile, unreadable } from "./findings.js";
import type { ListedSpace } from "./listing.js";

interface Checking {
  library: Library;
  findings: Findings;
  contents: ContentCheck;
}

/** Reports the files that cannot be parsed or were passed over. */
export async function checkUnreadable(
  { library, findings, contents }: Checking,
  { space, indexer, broken }: ListedSpace,
): Promise<void> {
  for (const entry of broken) {
    if (contents.file(entry)) continue;
    // The index keeps only the message.
    await readItem(library, entry).catch((error) =>
      findings.add(entry, unreadable(error, entry.path)),
    );
  }
  for (const type of library.handlers.types) {
    const { trees, following } = indexer(type);
    for (const [path, reason] of trees.flatMap(({ skipped }) => [...skipped])) {
      findings.add(plainFile(space, path), {
        kind: "invalid_item",
        message: `It is passed over: ${reason}.`,
        hint: "Put a readable file or folder in its place, or remove it.",
      });
    }
    for (const notice of following?.state.notices ?? []) library.notices.add(notice);
  }
}

/** Reports a lockfile that cannot be read, and each of its items that is not there. Gives its entries. */
export async function checkLockfile(
  { library, findings, contents }: Checking,
  { space, index }: ListedSpace,
): Promise<Lock> {
  const place = plainFile(space, lockPath(space));
  const isUnmerged = contents.file(place);
  const lock = await readLock(library, space).catch((error): Lock => {
    if (!isUnmerged) findings.add(place, unreadable(error, place.path));
    return new Map();
  });
  const missing = [...lock.keys()].filter((key) => {
    const { type, id } = refOf(key);
    return index.lookup(type, id).length === 0;
  });
  const text = missing[0] && attempt(() => String(readInSpace(library, space, place.path).bytes));
  for (const key of missing) {
    findings.add(
      { ...place, ...refOf(key), text },
      {
        kind: "missing_dependency",
        near: [key, `${key}:`],
        message: `The lockfile names ${key}, which is not installed.`,
        hint: `Run: kiwi install --location ${space.name}`,
      },
    );
  }
  return lock;
}
