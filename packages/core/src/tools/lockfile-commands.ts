import { fileHash, readIfPresent } from "@kiwi/store";
import * as z from "zod";
import { checkArguments } from "../contract/arguments.js";
import { KiwiError, toKiwiError } from "../contract/errors.js";
import type { ItemRef, Reply } from "../contract/item.js";
import { didYouMean } from "../contract/nearest.js";
import { location } from "../contract/tools.js";
import { quoted } from "../contract/values.js";
import { highestFirst, loadSemver, parseDependency, rangeFor } from "../contract/versions.js";
import { keyOf, type Lock, type Locked, refOf } from "../formats/lockfile.js";
import { pathInSpace } from "../library/layout.js";
import { spaceNamed, writableSpaces } from "../library/library.js";
import { lockPath, readLock } from "../library/lockfile.js";
import { readItem } from "../library/read.js";
import { fileNamed, getEntry } from "../library/resolve.js";
import { checkBoundary, type LocalSpace } from "../library/spaces.js";
import { resolveClosure } from "../sharing/closure.js";
import {
  type Arrival,
  fetchWanted,
  type Installed,
  installArrivals,
  type Wanted,
} from "../sharing/install.js";
import { isAsLocked, localFiles } from "../sharing/local-copy.js";
import { ownOutdated } from "../sharing/own-outdated.js";
import { destinationOf } from "../sharing/place.js";
import { openPublished } from "../sharing/published.js";
import { fetchRelease } from "../sharing/release.js";
import { listsAllFiles } from "../sharing/release-hash.js";
import { refuseIfReadOnly } from "../writing/writable-library.js";
import { unifiedDiff } from "./diff/unified.js";
import type { Scope } from "./scope.js";

const schema = z.strictObject({
  type: z.string().optional(),
  id: z.string().optional(),
  location,
  force: z.boolean().optional(),
  latest: z.boolean().optional(),
  version: z.string().optional(),
});

interface Selection extends z.infer<typeof schema> {
  space: LocalSpace;
  lock: Lock;
  items: (ItemRef & { locked: Locked })[];
}

/** The lockfile meant, and the entries in it that were named, or all of them. */
async function select(scope: Scope, input: unknown, what: string): Promise<Selection> {
  const given = checkArguments(schema, input, what);
  const space = spaceNamed(scope, given.location ?? scope.spaces[0]?.name ?? "user");
  const lock = await readLock(scope, space);
  if (lock.size === 0 && what !== "outdated")
    scope.notices.add(`${lockPath(space)} names no items.`);
  const items = [...lock]
    .map(([key, locked]) => ({ ...refOf(key), locked }))
    .filter(({ type, id }) => (given.type ?? type) === type && (given.id ?? id) === id);
  if (given.id && items.length === 0 && !(what === "diff" && given.type) && what !== "outdated") {
    throw new KiwiError({
      code: "not_found",
      message: `${lockPath(space)} does not name ${quoted(given.id)}.`,
      hint: `${didYouMean(
        given.id,
        [...lock.keys()].map((key) => refOf(key).id),
      )}Install it with load and a destination.`,
    });
  }
  return { ...given, space, lock, items };
}

const named = <T extends ItemRef>(item: T): T & { name: string } => ({ ...item, name: item.id });

/** The item's path, if the space has it exactly as it is locked. */
async function pathIfAsLocked(
  scope: Scope,
  space: LocalSpace,
  { type, id, locked }: Selection["items"][number],
): Promise<string | undefined> {
  const entry = await fileNamed(scope, space, type, id);
  if (!entry || !(await isAsLocked(scope, entry, locked))) return undefined;
  if (locked.from) return entry.path;
  // A merge of format 1 may have cut the entry short, or given it its neighbour's lines.
  const { metadata, bytes } = await readItem(scope, entry);
  const isSingle = fileHash(bytes) === locked.hash;
  const isWhole =
    String((metadata.depends ?? []).toSorted()) === String(locked.depends ?? []) &&
    (isSingle ? !locked.files : listsAllFiles(locked, fileHash(bytes)));
  return isWhole ? entry.path : undefined;
}

/**
 * The entries from the registry. An entry that nobody asked for and nothing needs has lost its range in a merge, or is left over.
 * Either way it may go as far as if its version had been asked for.
 */
async function withRanges(lock: Lock, items: Selection["items"]): Promise<Selection["items"]> {
  const needs = await needsIn(lock);
  const isNeeded = (item: ItemRef): boolean => needs.some((need) => keyOf(need) === keyOf(item));
  return items
    .filter((item) => !isFromSource(item))
    .map((item) => {
      const { range = isNeeded(item) ? undefined : `^${item.locked.version}` } = item.locked;
      return { ...item, locked: { ...item.locked, range } };
    });
}

const needsIn = (lock: Lock) =>
  Promise.all([...lock.values()].flatMap((locked) => locked.depends ?? []).map(parseDependency));

const fromSource = z.strictObject({
  from: z.string().min(1),
  ids: z.array(z.string().min(1)).optional(),
  type: z.string().optional(),
  list: z.boolean().optional(),
  location,
  force: z.boolean().optional(),
});

export async function installFrom(scope: Scope, input: unknown): Promise<Reply> {
  const {
    from,
    ids = [],
    type,
    list,
    force,
    ...given
  } = checkArguments(fromSource, input, "install");
  const { installFromSource, listSource } = await import("../sharing/sources/install-from.js");
  const names = ids.includes("*") ? [] : ids.map((id) => ({ type, id }));
  if (list) return listSource(scope, from, names);
  refuseIfReadOnly(scope, "install");
  const space = spaceNamed(scope, given.location ?? scope.spaces[0]?.name ?? "user");
  return installFromSource(scope, space, { from, names, force });
}

const sourcesFor = async (scope: Scope, space: LocalSpace) =>
  new (await import("../sharing/sources/locked.js")).LockedSources(scope, space);

const isFromSource = ({ locked }: { locked: Locked }): boolean => locked.from !== undefined;

/** An entry's files as they were installed. */
const lockedFiles = (
  scope: Scope,
  sources: Awaited<ReturnType<typeof sourcesFor>>,
  entry: Selection["items"][number],
) => (isFromSource(entry) ? sources.filesOf(entry) : fetchRelease(scope, entry, entry.locked));

export async function install(scope: Scope, input: unknown): Promise<Reply> {
  refuseIfReadOnly(scope, "install");
  const { space, items, force } = await select(scope, input, "install");
  const sources = await sourcesFor(scope, space);
  const present: Installed[] = [];
  const wanted: Wanted[] = [];
  const arrivals: Arrival[] = [];
  for (const item of items) {
    const { type, id, locked } = item;
    const path = await pathIfAsLocked(scope, space, item);
    if (path) present.push({ type, id, version: locked.version, path, changed: false });
    else if (isFromSource(item)) arrivals.push(await sources.asLocked(item));
    else {
      // After a colleague's upgrade, the copy here is an older version and no local edit.
      const found = await scope.registry.query((backend) => backend.find({ type, id }));
      wanted.push({ type, id, chosen: locked, versions: found?.versions });
    }
  }
  arrivals.push(...(await fetchWanted(scope, wanted)));
  const installed = await installArrivals(scope, space, arrivals, { force });
  return { status: "installed", items: [...installed, ...present].map(named) };
}

export async function upgrade(scope: Scope, input: unknown): Promise<Reply> {
  refuseIfReadOnly(scope, "upgrade");
  const { space, lock, items, id, force, latest } = await select(scope, input, "upgrade");
  const isAsked = ({ locked }: { locked: Locked }): number => Number(locked.range !== undefined);
  const ranged = await withRanges(lock, items);
  const roots = ranged
    .toSorted((a, b) => isAsked(b) - isAsked(a))
    .map(({ type, id, locked }) => ({ type, id, range: latest ? undefined : locked.range }));
  const mayUpgrade = (key: string): boolean => !id || refOf(key).id === id;
  const sources = await sourcesFor(scope, space);
  const { unreachable } = sources;
  const resolve = () => resolveClosure(scope, roots, { lock, mayUpgrade, force });
  const closure = (await unreachable.orSkip(ranged, resolve)) ?? [];

  const wanted: Wanted[] = [];
  for (const choice of closure) {
    const { version, range } = lock.get(keyOf(choice)) ?? {};
    if (version === choice.chosen.version) continue;
    wanted.push({ ...choice, range: await rangeFor(choice.chosen.version, range) });
  }
  const { arrivals, relocked } = await sources.upgrades(items.filter(isFromSource), latest);
  const skipped = unreachable.report(items);
  arrivals.push(...(await fetchWanted(scope, wanted)));
  for (const arrival of force ? [] : arrivals) {
    const { type, id } = arrival;
    const locked = lock.get(keyOf(arrival));
    const entry = locked && (await fileNamed(scope, space, type, id));
    if (!locked || !entry || (await isAsLocked(scope, entry, locked))) continue;
    const base = await lockedFiles(scope, sources, { type, id, locked }).catch((error) => {
      scope.call.signal.throwIfAborted();
      const cause = toKiwiError(error).message;
      scope.notices.add(
        `Edits to ${keyOf(arrival)} cannot be merged without ${locked.version}. ${cause}`,
      );
    });
    arrival.base = base?.files;
  }
  const upgraded = await installArrivals(scope, space, arrivals, { force, relocked });
  return { status: "upgraded", items: upgraded.map(named), ...skipped };
}

export async function outdated(scope: Scope, input: unknown): Promise<Reply> {
  const { space, lock, items, ...given } = await select(scope, input, "outdated");
  const semver = await loadSemver();
  const needs = await needsIn(lock);
  const behind: Reply[] = [];
  const sources = await sourcesFor(scope, space);
  for (const { type, id, locked } of await withRanges(lock, items)) {
    const { version } = locked;
    const answer = await sources.unreachable.orSkip([{ type, id, locked }], async () => ({
      found: await scope.registry.query((backend) => backend.find({ type, id })),
    }));
    if (!answer) continue;
    const { found } = answer;
    const active = (await highestFirst(found?.versions ?? []))
      .filter(({ state }) => state === "active")
      .map((known) => known.version);
    const [latest = version] = active;
    if (latest === version && active.length > 0) continue;
    const asked = needs.filter((need) => keyOf(need) === keyOf({ type, id }));
    const ranges = [locked, ...asked].flatMap(({ range }) =>
      range && range !== "*" ? [range] : [],
    );
    const wanted = active.find((known) => ranges.every((range) => semver.satisfies(known, range)));
    const entry = await fileNamed(scope, space, type, id);
    const edited = !!entry && !(await isAsLocked(scope, entry, locked));
    const withdrawn = !active.includes(version);
    behind.push(named({ type, id, version, wanted: wanted ?? version, latest, edited, withdrawn }));
  }
  behind.push(...(await sources.outdated(items.filter(isFromSource))).map(named));
  const skipped = sources.unreachable.report(items);
  const isWanted = ({ type, id }: ItemRef): boolean =>
    (given.type ?? type) === type && (given.id ?? id) === id;
  for (const within of given.location ? [space] : writableSpaces(scope)) {
    behind.push(...(await ownOutdated(scope, within, isWanted)));
  }
  if (behind.some(({ own }) => own)) {
    scope.notices.add(
      "No lockfile names your own items, so upgrade leaves them: pull the change through git, or load the item with a destination.",
    );
  }
  return { items: behind, ...skipped };
}

export async function diff(scope: Scope, input: Reply): Promise<Reply> {
  if (input.revision !== undefined)
    return (await import("./diff/revision.js")).diffRevision(scope, input);
  const { space, items, type, id, version } = await select(scope, input, "diff");
  // An item that was published from here is in no lockfile, and is compared with the latest.
  const unlocked = type && id && items.length === 0;
  const compared: (ItemRef & { locked?: Locked })[] = unlocked
    ? [await getEntry(scope, type, id, { spaces: [space.name] })]
    : items;
  const diffs: Reply[] = [];
  const sources = await sourcesFor(scope, space);
  async function baseOf({ type, id, locked }: (typeof compared)[number]) {
    if (locked && !version) return lockedFiles(scope, sources, { type, id, locked });
    if (locked?.from) return sources.filesOf({ type, id, locked }, version);
    const { metadata, storedFiles = [] } = await openPublished(scope, { type, id }, { version });
    return { version: metadata.version ?? "", files: storedFiles };
  }
  for (const item of compared) {
    const { type, id } = item;
    const release = await baseOf(item);
    const { files } = release;
    const { targetOf, inBundle, existing } = await destinationOf(scope, space, { type, id, files });
    const local = (existing && (await localFiles(scope, existing))) ?? [];
    const added = local
      .slice(1)
      .filter(({ path }) => inBundle(path) && !files.some((file) => file.path === path))
      .map(({ path }) => ({ path, bytes: new Uint8Array() }));
    let text = "";
    for (const { path, bytes } of [...files, ...added]) {
      const target = targetOf(path);
      checkBoundary(space, target);
      const label = pathInSpace(space, target);
      text += await unifiedDiff(
        { label, state: release.version, bytes },
        { label, state: "local", bytes: readIfPresent(target) ?? new Uint8Array() },
      );
    }
    if (text) diffs.push(named({ type, id, version: release.version, diff: text }));
  }
  return { items: diffs };
}
