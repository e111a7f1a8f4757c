// Which secrets Kiwi saved, and which names a person allowed in which project.
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { KiwiError, withLock, writeAtomic } from "@kiwi/core/plugin";
import { isSamePlace, makePrivateFolder, readIfPresent, realPathOf } from "@kiwi/store";
import { attempt, isRecord, mayBeSecret, shellWords } from "@kiwi/util";
import { readEnvFile } from "./env-file.js";

export interface Allowances {
  /** Names whose values are secrets, whatever they look like. */
  saved: string[];
  /** By the project's real path. */
  allowed: Record<string, string[]>;
}

// In the user space, where no project can bring its own.
const pathIn = (userPath: string): string => join(userPath, ".state", "secrets.json");

/** As `connect` names what it saves. */
const CONNECTED = /^MCP_\w+_\w/;

/** Release 0.1.0 listed no names. All that shows its saving is a file that only its owner can read. */
function savedWithoutRecord(userPath: string): string[] {
  const path = join(userPath, ".env");
  const mode = statSync(path, { throwIfNoEntry: false })?.mode ?? 0;
  if ((mode & 0o777) !== 0o600) return [];
  return Object.entries(readEnvFile(path))
    .filter(
      ([name, value]) =>
        CONNECTED.test(name) || (!name.startsWith("KIWI_") && mayBeSecret(name, value)),
    )
    .map(([name]) => name);
}

export function readAllowances(userPath: string): Allowances {
  const path = pathIn(userPath);
  const bytes = readIfPresent(path);
  if (!bytes) return { saved: savedWithoutRecord(userPath), allowed: {} };
  const { format, saved, allowed } = attempt(() => JSON.parse(bytes.toString())) ?? {};
  const lists = isRecord(allowed) ? [saved, ...Object.values(allowed)] : [undefined];
  if (format === 1 && lists.every(Array.isArray)) return { saved, allowed };
  throw new KiwiError({
    code: "invalid_item",
    message: `${path}, which says where each secret may go, is damaged or from a later Kiwi.`,
    hint: 'Upgrade Kiwi. Or delete the file, and run "kiwi secret set" and "allow" again.',
  });
}

export async function changeAllowances(
  userPath: string,
  change: (allowances: Allowances) => void,
): Promise<void> {
  const path = pathIn(userPath);
  makePrivateFolder(dirname(path));
  await withLock(`${path}.lock`, (lock) => {
    const allowances = readAllowances(userPath);
    change(allowances);
    const inUse = Object.entries(allowances.allowed).filter(([, names]) => names.length > 0);
    const record = { format: 1, saved: allowances.saved, allowed: Object.fromEntries(inUse) };
    writeAtomic(path, `${JSON.stringify(record, null, 2)}\n`, { lock });
  });
}

/** The repository of which `folder` is a linked worktree. Any archive can hold a `.git` file. */
function mainCheckoutOf(folder: string): string | undefined {
  const link = join(folder, ".git");
  const named = /^gitdir: (.+)/.exec(readFileSync(link, "utf8"))?.[1]?.trim() ?? "";
  const entry = resolve(folder, named);
  const repository = dirname(dirname(entry));
  const back = readFileSync(join(entry, "gitdir"), "utf8").trim();
  const isListed = isSamePlace(dirname(resolve(entry, back)), folder);
  if (!isListed || !existsSync(join(repository, "HEAD"))) return undefined;
  return realPathOf(basename(repository) === ".git" ? dirname(repository) : repository);
}

/** A project's real path. In a git worktree, that of the same folder in the main checkout. */
export function projectKey(projectPath: string): string {
  const real = realPathOf(projectPath) ?? projectPath;
  for (let folder = real; folder !== dirname(folder); folder = dirname(folder)) {
    const git = statSync(join(folder, ".git"), { throwIfNoEntry: false });
    if (!git) continue;
    const main = git.isFile() ? attempt(() => mainCheckoutOf(folder)) : undefined;
    return main ? join(main, relative(folder, real)) : real;
  }
  return real;
}

export const allowedIn = (userPath: string, projectPath: string): string[] =>
  readAllowances(userPath).allowed[projectKey(projectPath)] ?? [];

const setAllowed =
  (isAllowed: boolean) =>
  (userPath: string, projectPath: string, names: string[]): Promise<void> =>
    changeAllowances(userPath, ({ allowed }) => {
      const key = projectKey(projectPath);
      const others = (allowed[key] ?? []).filter((name) => !names.includes(name));
      allowed[key] = isAllowed ? [...others, ...new Set(names)].sort() : others;
    });

export const allowSecrets = setAllowed(true);
export const denySecrets = setAllowed(false);

export const allowCommand = (projectPath: string, names: string[]): string =>
  shellWords(["kiwi", "secret", "allow", ...names, "--project", projectPath]);
