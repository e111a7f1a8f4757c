import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type ItemRef, KiwiError, type Link, type PublishedVersion } from "@kiwi/core/plugin";
import type { ArchivedRelease, Registry } from "../archive.js";
import { mark } from "../marks.js";
import { queryTerms } from "../terms.js";
import { checkVersion, versionTaken } from "../versions.js";
import { statIfPresent } from "./disk.js";
import { addDownloads, downloadsOf } from "./downloads.js";
import { excerpt } from "./excerpt.js";
import { type Manifest, readRelease, tryManifest } from "./manifest.js";
import { releasePath } from "./paths.js";
import { ReleaseIndex } from "./release-index.js";
import { Releases } from "./releases.js";
import { markedItems, searchItems } from "./search.js";
import { activeVersions, type StoredVersion, versionsIn } from "./type-folder.js";
import { withdrawRelease, writeRelease } from "./write.js";

export interface FolderRegistryOptions {
  path: string;
  /**
   * Someone chose this folder, so its absence is a fault, such as a drive that is not mounted.
   * Only a first publish may then create it. Otherwise an absent folder is an empty registry.
   */
  mustExist?: boolean;
  /** Added to the reply of each `publish`. */
  publishNotice?: string;
  /** Kiwi's cache, where the index is kept. Without it each process reads every manifest. */
  cachePath?: string;
}

/** A registry of plain files, for one machine, a shared drive or a git repository. */
export function folderRegistry({
  path,
  mustExist,
  publishNotice,
  cachePath,
}: FolderRegistryOptions): Registry {
  const root = resolve(path);
  const releases = new Releases(root);
  const index = new ReleaseIndex(releases, cachePath);
  let wasSeen = false;

  async function exists(): Promise<boolean> {
    // Every search asks, and the default folder is seldom there: that needs no thread to find out.
    if (!mustExist && !existsSync(root)) return false;
    const stats = await statIfPresent(root);
    wasSeen ||= stats !== undefined;
    if (stats?.isDirectory()) return true;
    if (!stats && !mustExist) return false;
    throw new KiwiError({
      code: "unavailable",
      message: `The registry folder ${root} ${stats ? "is a file" : "does not exist"}.`,
      hint: "Mount its drive or correct the path. For a new registry, create the folder.",
    });
  }

  const versionsOf = async (ref: ItemRef): Promise<StoredVersion[]> =>
    (await releases.versionsOf([ref])).flat();

  const marked = (type: string, kind: string, names: string[]): Promise<Manifest[]> =>
    index.manifests((tables) =>
      markedItems(
        tables,
        type,
        names.map((name) => mark(kind, name)),
      ),
    );

  const storedVersion = async (ref: ItemRef, version: string): Promise<StoredVersion | undefined> =>
    (await versionsOf(ref)).find((each) => each.version === version);

  /** Tells whether the version was new, and refuses other bytes under a number that is taken. */
  async function write(release: ArchivedRelease): Promise<boolean> {
    checkVersion(release.version);
    await exists();
    if (await writeRelease(root, release)) return true;
    const stored = await storedVersion(release, release.version);
    if (stored && (await tryManifest(stored.folder))?.hash === release.hash) return false;
    throw versionTaken(release, stored?.state ?? "active");
  }

  return {
    location: root,
    publishNotice,
    keepsPrivate: false,
    close: () => index.close(),

    async prepare() {
      if (!mustExist || wasSeen) return undefined;
      // Not its parents: if they are missing too, so is the drive.
      return mkdir(root).then(
        () => `The folder ${root} did not exist, and is now a new registry.`,
        () => undefined,
      );
    },

    async find(ref, idOnly) {
      if (!(await exists())) return undefined;
      let { id } = ref;
      let stored = await versionsOf(ref);
      if (stored.length === 0) {
        // Finding an alias takes a look at every item.
        if (idOnly) return undefined;
        const named = await marked(ref.type, "alias", [ref.id]);
        const owner = named.find(({ aliases }) => aliases.includes(ref.id));
        if (!owner) return undefined;
        id = owner.id;
        stored = await versionsOf(owner);
      }
      return { type: ref.type, id, versions: (await describe(stored)).versions };
    },

    async latest(refs) {
      if (!(await exists())) return refs.map(() => undefined);
      return (await releases.versionsOf(refs)).map((stored) => activeVersions(stored)[0]?.version);
    },

    async fetch(ref, version, download = false) {
      if (!(await exists())) return undefined;
      const stored = await storedVersion(ref, version);
      if (!stored || stored.state === "purged") return undefined;
      const release = await readRelease(stored.folder);
      if (download) await addDownloads(root, ref, 1);
      return release;
    },

    async publish(release) {
      if (release.visibility === "private") {
        throw new KiwiError({
          code: "unsupported",
          message: `The registry ${root} is a folder, which cannot keep an item private.`,
          hint: "Publish it without a visibility, keep it in your user space, or use Supabase.",
        });
      }
      const publishedAt = new Date().toISOString();
      if (await write({ ...release, publishedAt, state: "active" })) return;
      const state = (await storedVersion(release, release.version))?.state ?? "active";
      if (state !== "active") throw versionTaken(release, state);
    },

    async adopt(release) {
      const added = await write(release);
      if (release.state !== "active") {
        const folder = releasePath(root, release, release.version);
        await withdrawRelease(root, folder, release.state);
      }
      const uncounted = (release.downloadCount ?? 0) - (await downloadsOf(root, release));
      if (uncounted > 0) await addDownloads(root, release, uncounted);
      return added;
    },

    async withdraw(ref, options) {
      if (!(await exists())) return [];
      const stored = (await versionsOf(ref)).filter(
        ({ version, state }) =>
          version === (options.version ?? version) && (options.purge || state !== "purged"),
      );
      for (const { folder } of stored) {
        await withdrawRelease(root, folder, options.purge ? "purged" : "withdrawn");
      }
      return stored.map(({ version }) => version);
    },

    async search(query) {
      if (!(await exists())) return [];
      const found = await index.manifests((tables) => searchItems(tables, query));
      const terms = queryTerms(query.text);
      return Promise.all(
        found.map(async (manifest) => {
          const { files, hash, depends, author, changelog, visibility, text, ...listing } =
            manifest;
          const downloadCount = await downloadsOf(root, manifest);
          return { ...listing, text: excerpt(text, terms), downloadCount };
        }),
      );
    },

    async backlinks(ref) {
      if (!(await exists())) return [];
      const names = [ref.id, ...((await index.latestOf(ref))?.aliases ?? [])];
      const linksHere = ({ id }: Link): boolean => names.includes(id);
      return (await marked(ref.type, "link", names)).flatMap(({ id, links }) =>
        links.filter(linksHere).map((link) => ({ ...link, id })),
      );
    },

    async *records() {
      if (!(await exists())) return;
      for (const [folder, items] of await releases.listings()) {
        for (const [key, names] of items) {
          const stored = versionsIn(join(releases.path, folder), names);
          if (stored.length === 0) continue;
          const { versions, manifests } = await describe(stored);
          const { type = folder, id = key } = manifests[0] ?? {};
          const visibility = manifests.findLast((it) => it.visibility)?.visibility ?? "members";
          const downloadCount = await downloadsOf(root, { type, id });
          yield { type, id, visibility, downloadCount, versions };
        }
      }
    },
  };
}

/** A damaged version is listed without a hash: its number is taken, and fetching it says why. */
async function describe(
  stored: StoredVersion[],
): Promise<{ versions: PublishedVersion[]; manifests: Manifest[] }> {
  const versions: PublishedVersion[] = [];
  const manifests: Manifest[] = [];
  for (const { version, state, folder } of stored) {
    const manifest = await tryManifest(folder);
    const { hash = "", depends = [], author, changelog, publishedAt } = manifest ?? {};
    const date = publishedAt ?? new Date(0).toISOString();
    versions.push({ version, hash, state, depends, author, changelog, publishedAt: date });
    if (manifest) manifests.push(manifest);
  }
  return { versions, manifests };
}
