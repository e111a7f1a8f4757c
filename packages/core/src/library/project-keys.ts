import { existsSync, readFileSync, rmdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  fileKey,
  folderIdentity,
  makeFolder,
  makePrivateFolder,
  namesIn,
  writeAtomic,
} from "@kiwi/store";
import { attempt, randomHex } from "@kiwi/util";
import { KiwiError } from "../contract/errors.js";
import { boundaryViolation, folderName, type LocalSpace } from "./spaces.js";

// A project's revisions and origins are filed in the user space under a key. A path does not say
// which project lies there, so two other things lead to the key:
//
// - the folder's identity, which survives a rename and which no copy or clone has;
// - a random mark in the project, which git never takes. It survives a backup and a move to another
//   volume, and counts only once the folder that had it is no longer found, since a copy has it too.

const FORMAT = 1;
const MARK_FOLDER = ".kiwi-id";

interface ProjectRecord {
  format: number;
  key: string;
  path: string;
  folder: string;
  born: number;
  mark?: string;
}

/** One record is filed under each thing that it is looked up by. */
type Lookup = "folder" | "mark" | "key";

const recordPath = (statePath: string, by: Lookup, value: string): string =>
  join(statePath, "projects", `${by}-${fileKey(value)}.json`);

function recordOf(statePath: string, by: Lookup, value?: string): ProjectRecord | undefined {
  const path = value && recordPath(statePath, by, value);
  if (!path || !existsSync(path)) return undefined;
  const record = attempt(() => JSON.parse(readFileSync(path, "utf8")) as ProjectRecord);
  if (!record || !(record.format > FORMAT)) return record?.key ? record : undefined;
  throw new KiwiError({
    code: "unsupported",
    message: `${path}, which says where this project's history is, is from a newer Kiwi.`,
    hint: "Upgrade Kiwi.",
  });
}

function save(statePath: string, record: ProjectRecord): void {
  makePrivateFolder(statePath);
  // The folder's goes last, since nothing is written again once that one is in order.
  for (const by of ["key", "mark", "folder"] as const) {
    const value = record[by];
    if (value) writeAtomic(recordPath(statePath, by, value), `${JSON.stringify(record)}\n`);
  }
}

const markFolder = (project: string): string => join(project, ".ai", MARK_FOLDER);

/** Each user of a folder has a mark of their own: the name of an empty folder. */
const marksIn = (project: string): string[] =>
  existsSync(markFolder(project)) ? (attempt(() => namesIn(markFolder(project))) ?? []) : [];

/** Where a recorded folder is now: where it was, or renamed beside that. */
function whereIs({ path, folder }: ProjectRecord): string | undefined {
  const isIt = (candidate: string): boolean => folderIdentity(candidate)?.id === folder;
  if (isIt(path)) return path;
  const names = attempt(() => namesIn(dirname(path))) ?? [];
  return names.map((name) => join(dirname(path), name)).find(isIt);
}

/** The record of the project that a new folder is the restored backup of, or has been moved from. */
function predecessorOf(statePath: string, path: string): ProjectRecord | undefined {
  const [record] = marksIn(path).flatMap((mark) => recordOf(statePath, "mark", mark) ?? []);
  if (!record || record.path === path) return record;
  const original = whereIs(record) ?? record.path;
  return marksIn(original).some((mark) => mark === record.mark) ? undefined : record;
}

/** The project's record as it should be now, and whether the stored one has to be brought up to it. */
function identify(statePath: string, path: string): { record: ProjectRecord; isDue: boolean } {
  const { id: folder = path, born = 0 } = folderIdentity(path) ?? {};
  const here = { format: FORMAT, path, folder, born };
  const own = recordOf(statePath, "folder", folder);
  if (own) return { record: { ...own, ...here }, isDue: own.path !== path };
  const earlier = predecessorOf(statePath, path);
  if (earlier) return { record: { ...earlier, ...here }, isDue: true };

  // The first project at a path gets the key that it had up to 0.2.0, with what is kept under it.
  const key = folderName(basename(path), path);
  const first = recordOf(statePath, "key", key);
  // Some file systems number their folders anew each time that they are mounted.
  const isRenumbered = first && !first.mark && first.path === path && first.born === born;
  if (first && !(isRenumbered && !whereIs(first))) {
    const later = folderName(basename(path), `${path} ${folder}`);
    return { record: { ...here, key: later }, isDue: false };
  }
  const isDue = ["revisions", "origins"].some((kind) => existsSync(join(statePath, kind, key)));
  return { record: { ...here, key }, isDue };
}

/** The key of the project at a real path. This writes nothing into the project. */
export function projectKey(statePath: string, path: string): string {
  const { record, isDue } = identify(statePath, path);
  if (isDue) attempt(() => save(statePath, record));
  return record.key;
}

/** Where a type keeps its own records about a space. It writes nothing into a project. */
export function stateFolder(
  statePath: string,
  { boundary, key }: LocalSpace,
  type: string,
  { create = false } = {},
): string {
  const folder = join(statePath, "types", type, key);
  if (!create) return folder;
  makePrivateFolder(statePath);
  const record = boundary && identify(statePath, boundary).record;
  if (record && !recordOf(statePath, "folder", record.folder)) save(statePath, { ...record, key });
  makeFolder(folder, 0o700);
  return folder;
}

/** Ties a project to its key, once something is kept under that. To be called under its lock. */
export function recordProject(statePath: string, space: LocalSpace): void {
  const { boundary: path, key, root } = space;
  if (!path) return;
  const { record } = identify(statePath, path);
  const found = marksIn(path);
  const mark = record.mark ?? randomHex(16);
  if (found.includes(mark)) return;
  save(statePath, { ...record, key, mark });
  if (boundaryViolation(space, join(root, MARK_FOLDER, mark))) return;
  const folder = markFolder(path);
  makeFolder(join(folder, mark));
  // These came with a copy.
  for (const other of found) if (recordOf(statePath, "mark", other)) rmdirSync(join(folder, other));
}
