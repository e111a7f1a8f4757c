import { decodeStored, fileHash } from "@kiwi/store";
import { attempt } from "@kiwi/util";
import { KiwiError, toKiwiError } from "../contract/errors.js";
import type { ItemFile } from "../contract/item.js";
import type { PublishedVersion, Release } from "../contract/registry.js";
import { exactVersion, highestFirst, loadSemver, rangeFor } from "../contract/versions.js";
import { refuseConflictMarkers } from "../formats/conflict-markers.js";
import { keyOf, lockedAs } from "../formats/lockfile.js";
import { filesOf } from "../library/files.js";
import { authorize } from "../library/guards.js";
import type { OpenItem } from "../library/parse.js";
import { lagBehind } from "../sharing/base-version.js";
import type { SharedLibrary } from "../sharing/registry-client.js";
import { buildRelease, fetchRelease } from "../sharing/release.js";
import { releaseHash } from "../sharing/release-hash.js";
import { refuseSecrets } from "../sharing/secrets.js";
import { refuseIfPartial } from "../sharing/whole-item.js";
import { rewritten, stageEdit } from "../writing/items.js";
import { write } from "../writing/staging.js";
import { authorOf } from "./publish-author.js";

/** Refuses to publish on top of a version whose changes this copy lacks. */
async function refuseStaleBase(
  library: SharedLibrary,
  item: OpenItem,
  files: ItemFile[],
  versions: PublishedVersion[],
  asked?: string,
): Promise<void> {
  const semver = await loadSemver();
  if (versions.some(({ version }) => version === asked)) return;
  // A fix to an older line follows the last version of that line.
  const latest = versions.find(
    ({ state, version }) => state === "active" && (!asked || semver.lt(version, asked)),
  );
  const lag = latest && (await lagBehind(library, item, files, latest, versions));
  if (!latest || !lag) return;
  if (asked && !lag.isCertain) {
    library.notices.add(`The registry already had this id, at ${latest.version}.`);
    return;
  }
  throw new KiwiError({
    code: "conflict",
    message: lag.isCertain
      ? `This copy comes from ${lag.base}, and the registry has moved on to ${latest.version}.`
      : `The registry has this id at ${latest.version}, with text that this copy lacks.`,
    hint: `Read ${latest.version} with load (source "registry"), merge it into this copy, and publish with force: true.`,
  });
}

function refuseUnmerged(item: OpenItem, others: ItemFile[]): void {
  refuseConflictMarkers({ ...item, definition: item.parsed.definition });
  for (const { path, source = path, bytes } of others) {
    refuseConflictMarkers({ path: source, text: attempt(() => decodeStored(bytes)) ?? "" });
  }
}

/** The active version that has these very files. A hash says nothing of which are programs. */
async function versionWith(
  library: SharedLibrary,
  item: OpenItem,
  files: ItemFile[],
  versions: PublishedVersion[],
): Promise<PublishedVersion | undefined> {
  const hash = releaseHash(files);
  const same = versions.find((known) => known.state === "active" && known.hash === hash);
  const programs = files.filter(({ executable }) => executable).map(({ bytes }) => fileHash(bytes));
  if (!same || programs.length === 0) return same;
  const published = (await fetchRelease(library, item, same)).files;
  const isMarked = (program: string): boolean =>
    published.some(({ bytes, executable }) => executable && fileHash(bytes) === program);
  return programs.every(isMarked) ? same : undefined;
}

async function nextVersion(
  declared: string | undefined,
  versions: PublishedVersion[],
): Promise<string> {
  const semver = await loadSemver();
  const isShort = /^v?\d+(\.\d+)?$/.test(declared ?? "");
  const own = semver.valid(isShort ? semver.coerce(declared) : declared);
  if (own && !versions.some(({ version }) => version === own)) return own;
  return (versions[0] && semver.inc(versions[0].version, "patch")) ?? "1.0.0";
}

/** An item that has passed every check, and of which nothing has been sent. */
export interface Prepared {
  item: OpenItem;
  version: string;
  isNew: boolean;
  send(visibility?: Release["visibility"]): Promise<void>;
}

export async function prepare(
  library: SharedLibrary,
  item: OpenItem,
  parameters: { version?: string; changelog?: string; force?: boolean },
): Promise<Prepared> {
  const { registry, handlers } = library;
  const { type, id, space } = item;
  const handler = handlers.get(type);
  const asked = parameters.version && (await exactVersion(parameters.version));
  await authorize(library, item, "read");
  await refuseIfPartial(library, item, "registry");
  const files = await filesOf(library, item);
  // A skill may keep a conflict as a sample in a file that has no code blocks.
  refuseUnmerged(item, parameters.force ? [] : files.slice(1));
  await refuseSecrets(library, files, parameters.changelog);
  const prepared = await registry.query(async (backend) => backend.prepare?.());
  if (prepared) library.notices.add(prepared);

  const found = await registry.query((backend) => backend.find({ type, id }, true));
  const versions = await highestFirst(found?.id === id ? found.versions : []);
  const latest = versions.find(({ state }) => state === "active");
  const same = asked ? undefined : await versionWith(library, item, files, versions);
  if (same && same !== latest && !parameters.force) {
    library.notices.add(
      `${same.version} has these bytes, and ${latest?.version} is newer. To put them on top of it, publish with force: true.`,
    );
    return { item, version: same.version, isNew: false, send: async () => {} };
  }
  const kept = same === latest ? same?.version : undefined;
  if (kept) library.notices.add("What was published with these bytes already keeps its version.");
  if (!parameters.force) await refuseStaleBase(library, item, files, versions, asked || undefined);
  const declared = kept ? undefined : item.metadata.version;
  const version = asked || kept || (await nextVersion(declared, versions));
  const alignment = declared && declared !== version ? { metadata: { version } } : undefined;
  const shared = files.map(({ path, bytes, executable }) => ({ path, bytes, executable }));
  const [own, ...others] = shared as [ItemFile, ...ItemFile[]];
  const bytes = alignment ? await rewritten(library, item, item.bytes, alignment) : item.bytes;

  const release = await buildRelease(
    handler,
    { id, version, files: [{ ...own, bytes }, ...others], changelog: parameters.changelog },
    handlers.facets(type),
  );
  const send: Prepared["send"] = async (visibility) => {
    if (!kept || visibility) {
      const author = await authorOf(library.call);
      await registry.query((backend) => backend.publish({ ...release, visibility, author }));
    }

    await write(library, "publish", item, async (staging) => {
      if (alignment) await stageEdit(staging, item, alignment);
      const touched = staging.touch(space, item, item.path);
      staging.setOrigin(touched, { from: touched.about.origin?.from, version });
      const locked = (await staging.lockOf(touched.space)).get(keyOf(item));
      if (!locked || locked.from) return;
      await staging.setLocked(touched, lockedAs(release, await rangeFor(version, locked.range)));
    }).catch((error) => {
      const cause = toKiwiError(error).message;
      library.notices.add(`It is published, but the local copy could not be told so. ${cause}`);
    });
  };
  return { item, version, isNew: !kept, send };
}
