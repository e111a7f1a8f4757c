import { existsSync, lstatSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  commit,
  encodeRevision,
  type FileChange,
  isWithin,
  type KeptFile,
  modeOf,
  newRevisionName,
  readIfPresent,
  retryIfLockLost,
  revisionsIn,
} from "@kiwi/store";
import { attempt, foldCase, sha256 } from "@kiwi/util";
import { KiwiError } from "../contract/errors.js";
import type { ItemRef, Space } from "../contract/item.js";
import { tooLarge } from "../contract/limits.js";
import { formatLock, keyOf, type Lock, type Locked } from "../formats/lockfile.js";
import { glancing, withIndexes } from "../library/indexed-spaces.js";
import { pathInSpace, rootsOf } from "../library/layout.js";
import { spaceNamed } from "../library/library.js";
import { lockPath, readLock } from "../library/lockfile.js";
import { checkNoDevice } from "../library/names.js";
import {
  encodeOrigin,
  fromRegistryMarker,
  type Origin,
  originPath,
  recordedOrigin,
  sourceIn,
} from "../library/origins.js";
import { recordProject } from "../library/project-keys.js";
import { findEntry } from "../library/resolve.js";
import {
  type Address,
  pruneOldRevisions,
  type RevisionMeta,
  revisionFolder,
} from "../library/revisions.js";
import { hasModules, helpersIn, sourceMark } from "../library/source-files.js";
import { checkBoundary, type LocalSpace } from "../library/spaces.js";
import { ignoreInNewSpaces } from "./git-ignores.js";
import { type WriteLocks, withWriteLocks } from "./locks.js";
import type { WritableLibrary } from "./writable-library.js";
import { clientOf, refuseIfReadOnly } from "./writable-library.js";

/** An item that a change touches. It gets one revision, with the old state of its files. */
export interface StagedItem {
  space: LocalSpace;
  address: Address;
  about: RevisionMeta;
  files: Map<string, FileChange>;
  /** Kept in the revision though they stay on disk, as the target of a removed link does. */
  alsoKept: KeptFile[];
}

/** The type under which old copies of files that are no items are kept. */
export const PLAIN_FILE = "file";

const isSame = (a?: Uint8Array, b?: Uint8Array): boolean =>
  a && b ? Buffer.compare(a, b) === 0 : a === b;

export const isLink = (path: string): boolean =>
  attempt(() => lstatSync(path, { throwIfNoEntry: false }))?.isSymbolicLink() ?? false;

/** The end of a path that does not exist yet, with `/`. */
const newPartOf = (path: string): string =>
  dirname(path) === path || existsSync(dirname(path))
    ? basename(path)
    : `${newPartOf(dirname(path))}/${basename(path)}`;

/** Gathers the file changes of one write, and commits them together with their revisions. */
export class Staging {
  /** Those that the change has asked to touch, whether or not they are locked. */
  readonly spaces = new Set<LocalSpace>();
  private readonly touched = new Map<string, StagedItem>();
  private readonly staged = new Map<string, FileChange>();
  private readonly state = new Map<string, FileChange>();
  private readonly links: FileChange[] = [];
  private readonly locks = new Map<LocalSpace, { lock: Lock; changed: boolean }>();

  constructor(
    readonly library: WritableLibrary,
    private readonly action: string,
    private readonly writeLocks: WriteLocks,
  ) {}

  /** `path` is the item's own file as it is before the change, if it has one. */
  touch(where: Space, { type, id }: ItemRef, path?: string): StagedItem {
    if (where.name !== "project" && where.name !== "user") {
      throw new KiwiError({
        code: "forbidden",
        message: `The ${type} "${id}" is in the ${where.name} space, which cannot be changed.`,
        hint: `Copy it with load (source "${where.name}" and a destination), and change the copy.`,
      });
    }
    this.library.call.checkWritable(where.name);
    const space = spaceNamed(this.library, where.name);
    this.spaces.add(space);
    if (!this.writeLocks.held.has(space)) {
      throw (
        this.writeLocks.failed.get(space) ?? new Error(`The ${space.name} space is not locked.`)
      );
    }
    const address = { space: space.key, type, id };
    const key = JSON.stringify(address);
    const touched: StagedItem = this.touched.get(key) ?? {
      space,
      address,
      about: {
        ...address,
        action: this.action,
        client: clientOf(this.library),
        encoding: "utf-8",
        origin: recordedOrigin(this.library, space, address),
      },
      files: new Map(),
      alsoKept: [],
    };
    touched.about.path ??= path && pathInSpace(space, path);
    this.touched.set(key, touched);
    return touched;
  }

  /** Whether this change already gives a space an item of that id, in any case. */
  adds(space: Space, { type, id }: ItemRef): boolean {
    return [...this.touched.values()].some(
      ({ space: { name }, address, about }) =>
        name === space.name &&
        address.type === type &&
        !about.path &&
        foldCase(address.id) === foldCase(id),
    );
  }

  /** Whether this change already writes or removes a file. */
  changes(path: string): boolean {
    return this.staged.has(path);
  }

  /** A file's bytes as this change has left them so far. */
  current(space: Space, path: string): Uint8Array | undefined {
    const staged = this.staged.get(path);
    if (staged) return staged.bytes;
    checkBoundary(spaceNamed(this.library, space.name), path);
    return readIfPresent(path);
  }

  /** Writes a file or, without `bytes`, removes it. */
  put(item: StagedItem, path: string, bytes: Uint8Array | undefined, mode?: number): void {
    const { limits } = this.library;
    if (bytes && bytes.length > limits.item_bytes) {
      throw tooLarge(`The new content of ${path}`, "item_bytes", limits, "Split it");
    }
    const change = this.staged.get(path) ?? {
      path,
      before: this.current(item.space, path),
      pruneTo: this.rootOf(item, path),
    };
    if (bytes && !change.before && this.action !== "restore")
      checkNoDevice(newPartOf(path), "a file's name");
    this.staged.set(path, Object.assign(change, { bytes, mode }));
    item.files.set(path, change);
  }

  /** Removes a link to a folder, and leaves the folder. */
  removeLink(item: StagedItem, path: string): void {
    checkBoundary(item.space, dirname(path));
    this.links.push({ path });
  }

  putPlainFile(space: Space, path: string, bytes: Uint8Array): void {
    this.put(this.touch(space, { type: PLAIN_FILE, id: pathInSpace(space, path) }), path, bytes);
  }

  setOrigin(item: StagedItem, origin: Origin | undefined): void {
    const path = originPath(this.library, item.space, item.address);
    const bytes = origin?.from || origin?.version ? encodeOrigin(item.address, origin) : undefined;
    this.state.set(path, { path, bytes, before: readIfPresent(path) });
    if (sourceIn(origin?.from) && hasModules(this.library, item.address.type))
      this.markFromSource(item.space);
  }

  markFromSource(space: Space, helper?: { place: string; from: string }): void {
    const mark = sourceMark(this.library, space, helper);
    this.state.set(mark.path, { ...mark, before: readIfPresent(mark.path) });
  }

  markFromRegistry(bytes: Uint8Array): void {
    const path = fromRegistryMarker(this.library, bytes);
    this.state.set(path, { path, bytes: new Uint8Array(), before: readIfPresent(path) });
  }

  /** A space's lockfile, as this change has left it so far. */
  async lockOf(space: LocalSpace): Promise<Lock> {
    const open = this.locks.get(space) ?? {
      lock: await readLock(this.library, space),
      changed: false,
    };
    this.locks.set(space, open);
    return open.lock;
  }

  /** Sets or drops the item's entry in its space's lockfile, and returns the one it had. */
  async setLocked(item: StagedItem, locked: Locked | undefined): Promise<Locked | undefined> {
    // A lockfile that cannot be read must not stop a local item from being deleted or moved.
    const lock = await this.lockOf(item.space).catch((error) => {
      if (locked) throw error;
    });
    const key = keyOf(item.address);
    const old = lock?.get(key);
    if (!lock || (!old && !locked)) return undefined;
    item.about.locked ??= old;
    // Its helpers stay, and in a fresh clone only this entry told whose they are.
    for (const helper of old && hasModules(this.library, item.address.type) ? helpersIn(old) : []) {
      this.markFromSource(item.space, helper);
    }
    if (locked) lock.set(key, locked);
    else lock.delete(key);
    this.locks.set(item.space, { lock, changed: true });
    return old;
  }

  async commit(lead: ItemRef): Promise<void> {
    for (const [space, { lock, changed }] of this.locks) {
      if (!changed) continue;
      this.noteUnmetNeeds(space, lock);
      const path = lockPath(space);
      this.putPlainFile(space, path, await formatLock(lock, this.current(space, path)));
    }
    const isChange = ({ path, before, bytes, mode }: FileChange): boolean =>
      !isSame(before, bytes) || (!!bytes && !!((mode ?? 0) & ~(modeOf(path) ?? 0) & 0o100));
    const writes = [...this.staged.values()].filter((change) => change.bytes && isChange(change));
    const removals = [...this.staged.values()].filter(({ before, bytes }) => before && !bytes);
    // New files come before old ones go, so that an item is never absent. Only where a file system
    // may take both names for one file does it have to be the other way round.
    const written = new Set(writes.map(({ path }) => foldCase(path)));
    const isRenamed = ({ path }: FileChange): boolean => written.has(foldCase(path));
    ignoreInNewSpaces(
      this.library.spaces,
      writes.map(({ path }) => path),
    );
    const kept = [...this.revisions(lead, isChange), ...[...this.state.values()].filter(isChange)];
    const changes = [
      ...kept,
      ...removals.filter(isRenamed),
      ...writes,
      ...removals.filter((change) => !isRenamed(change)),
      ...this.links,
    ];
    const { writer } = this.writeLocks;
    const isComplete = await this.library.openIndexes.watcher.writeLog.during(
      changes.map(({ path }) => path),
      () => commit(writer, changes),
      () => [...writer.locks.values()].every((lock) => lock.isUnbroken),
    );
    const { notices, statePath } = this.library;
    if (!isComplete) notices.add("The change is recorded, and shows once the write after it ends.");
    // The change stands even if this fails, and the next one tries again.
    if (kept.length > 0)
      for (const space of this.spaces) attempt(() => recordProject(statePath, space));
  }

  private noteUnmetNeeds(space: LocalSpace, lock: Lock): void {
    for (const { address, about } of this.touched.values()) {
      const key = keyOf(address);
      if (address.space !== space.key || !about.locked || lock.has(key)) continue;
      for (const [holder, { depends = [] }] of lock) {
        if (!depends.some((need) => need.split("@")[0] === key)) continue;
        this.library.notices.add(`${holder} needs ${key}, which has left ${lockPath(space)}.`);
      }
    }
  }

  private rootOf({ space, address }: StagedItem, path: string): string {
    const layout = this.library.handlers.find(address.type)?.files;
    return (layout && rootsOf(layout, space).find((root) => isWithin(root, path))) ?? space.root;
  }

  private revisions(lead: ItemRef, isChange: (change: FileChange) => boolean): FileChange[] {
    const { library } = this;
    const kept = [...this.touched.values()]
      .map((item) => {
        const changed = [...item.files.values()]
          .filter(isChange)
          .map(({ path, before, bytes }) => ({
            path: pathInSpace(item.space, path),
            bytes: before,
            mode: modeOf(path),
            after: bytes && sha256(bytes),
          }));
        const folder = revisionFolder(library, item.address);
        return { ...item, folder, files: [...changed, ...item.alsoKept] };
      })
      .filter(
        ({ about, files }) => about.movedFrom || files.some((file) => file.bytes || about.path),
      );
    const name = newRevisionName(kept.map(({ folder }) => revisionsIn(folder)[0]));
    const items = kept.filter(({ address }) => address.type !== PLAIN_FILE);
    return kept.map((item) => {
      const isLead = item.about.movedTo || keyOf(item.address) === keyOf(lead);
      const along = isLead ? items.filter((other) => other !== item) : [];
      const about = { ...item.about, along: along.map(({ address }) => address) };
      const bytes = encodeRevision(about, item.files, item.folder);
      return { path: join(item.folder, name), bytes };
    });
  }
}

/** The space that a change will most likely touch, if that can be told before it is worked out. */
async function likelySpace(library: WritableLibrary, lead: Lead): Promise<LocalSpace | undefined> {
  const isItem = !!library.handlers.find(lead.type);
  // A first index can take seconds, and other writers need not wait for it.
  if (isItem) await withIndexes(glancing(library), [lead.type], () => {});
  const found = isItem && !lead.space ? findEntry(library, lead.type, lead.id) : undefined;
  const space = lead.space ?? (await found?.catch(() => undefined))?.space;
  // A new item goes to the first space by default, whose folder is not made on a mere guess.
  if (!space) return library.spaces.slice(0, 1).find(({ root }) => existsSync(root));
  return library.spaces.find(({ name, key }) =>
    typeof space === "string" ? key === space : name === space.name,
  );
}

/** An item, an entry or an address. */
type Lead = ItemRef & { space?: Space | string };

/**
 * The one way in which Kiwi changes a space. `lead` names the item whose `restore` undoes it all.
 * Only the spaces that `work` touches are locked. It is run afresh when it turns out to need
 * another, or has lost a lock, so it changes nothing except through `staging`.
 */
export async function write<T>(
  library: WritableLibrary,
  action: string,
  lead: Lead,
  work: (staging: Staging) => Promise<T>,
): Promise<T> {
  refuseIfReadOnly(library, action);
  const likely = await likelySpace(library, lead);
  const needed = new Set<LocalSpace>();
  const notices = new Set(library.notices);

  async function run(locks: WriteLocks): Promise<{ result: T } | undefined> {
    const staging = new Staging(library, action, locks);
    const lacksLock = (): boolean =>
      [...staging.spaces].some((space) => !locks.held.has(space) && !locks.failed.has(space));
    try {
      const result = await work(staging);
      if (lacksLock()) return undefined;
      await staging.commit(lead);
      return { result };
    } catch (error) {
      if (lacksLock()) return undefined;
      throw error;
    } finally {
      for (const space of staging.spaces) needed.add(space);
    }
  }
  for (;;) {
    const done = await retryIfLockLost(() => {
      // What an earlier run of `work` said may no longer be so.
      for (const notice of library.notices)
        if (!notices.has(notice)) library.notices.delete(notice);
      return withWriteLocks(library, needed.size > 0 || !likely ? [...needed] : [likely], run);
    });
    if (!done) continue;
    pruneOldRevisions(library);
    return done.result;
  }
}
