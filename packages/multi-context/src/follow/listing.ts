import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type Call, type FollowedSpace, toKiwiError } from "@kiwi/core/plugin";
import { isIgnoredPath } from "../document/ignore-rules.js";
import { pathWithin } from "../document/path-within.js";
import { inspectSource } from "../document/source-path.js";
import { EXCLUDED, IGNORED, walk } from "../document/walk.js";
import {
  type FollowedFolder,
  followedFoldersPath,
  isActive,
  readFollowedFolders,
} from "./followed-folders.js";

export interface Folder extends FollowedFolder {
  /** Absolute. */
  root: string;
}

/** What the followed folders hold. */
export class Listing {
  /** The innermost first. */
  readonly folders: Folder[] = [];
  /** Each file that is to be a document, with the folders that bring it, the innermost first. */
  readonly files = new Map<string, Folder[]>();
  /** The paths after whose change the listing has to be made again. */
  readonly restsOn = new Set<string>();
  readonly notices: string[] = [];
  private readonly ignored = new Set<string>();

  static async of(project: FollowedSpace, call: Call): Promise<Listing> {
    const listing = new Listing();
    const watch = (path: string): void => {
      listing.restsOn.add(path);
      project.watch(path);
    };
    const note = (thrown: unknown, about = ""): undefined => {
      const { message, hint } = toKiwiError(thrown);
      listing.notices.push(`${about}${message} ${hint}`);
    };
    watch(followedFoldersPath(call));
    const all = (await readFollowedFolders(call).catch(note)) ?? [];
    for (const folder of all.filter(isActive).sort((a, b) => b.path.length - a.path.length)) {
      await listing
        .add({ ...folder, root: resolve(call.projectPath ?? "", folder.path) }, watch, call)
        .catch((error) => note(error, `The folder "${folder.path}" is not followed. `));
    }
    return listing;
  }

  /** The innermost followed folder in which a path lies. */
  folderOf(path: string): Folder | undefined {
    return this.folders.find(({ root }) => pathWithin(root, path) !== undefined);
  }

  isIgnored(path: string): boolean {
    if (this.files.has(path)) return false;
    for (let at = path; at !== dirname(at); at = dirname(at)) if (this.ignored.has(at)) return true;
    return false;
  }

  private async add(folder: Folder, watch: (path: string) => void, call: Call): Promise<void> {
    const { root, exclude, deleted = [] } = folder;
    if (pathWithin(call.projectPath, root) === undefined) {
      this.notices.push(`The folder "${folder.path}" is not followed: it is outside the project.`);
      return;
    }
    watch(root);
    if (!existsSync(root)) {
      // A clone never gets a folder that git ignores, and has only the stored copies of its files.
      if (!(await isIgnoredPath(root, call))) this.folders.push(folder);
      return;
    }
    await inspectSource(root, call);
    const passedOver = new Set(deleted.map((name) => join(root, name).normalize()));
    for (const { path, skipped } of await walk(root, call, { exclude, beforeReading: watch })) {
      if (skipped === IGNORED || skipped === EXCLUDED) this.ignored.add(path);
      if (skipped || passedOver.has(path.normalize())) continue;
      this.files.set(path, [...(this.files.get(path) ?? []), folder]);
    }
    this.folders.push(folder);
  }
}
