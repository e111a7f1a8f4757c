import { existsSync } from "node:fs";
import { lstat, readFile, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Call, decodeText, KiwiError } from "@kiwi/core/plugin";
import { messageOf } from "@kiwi/util";
import ignore, { type Ignore } from "ignore";
import { excludeFilesOf } from "./git-excludes.js";
import { pathWithin } from "./path-within.js";

/** One `.gitignore`, whose patterns start at `folder`. */
export interface Rules {
  folder: string;
  patterns: Ignore;
}

/** Told of each file or folder before it is read, whether or not it exists. */
export type BeforeReading = (path: string) => void;

export function rulesFrom(folder: string, patterns: string | string[]): Rules {
  const options = { ignoreCase: process.platform !== "linux", allowRelativePaths: true };
  return { folder, patterns: ignore(options).add(patterns) };
}

export async function rulesIn(
  folder: string,
  beforeReading?: BeforeReading,
  excludeFile?: string,
): Promise<Rules[]> {
  const path = excludeFile ?? join(folder, ".gitignore");
  beforeReading?.(path);
  // As in git, a link is followed only outside the work tree.
  if (!(await (excludeFile ? stat : lstat)(path).catch(() => undefined))?.isFile()) return [];
  try {
    return [rulesFrom(folder, decodeText(await readFile(path)))];
  } catch (error) {
    throw new KiwiError({
      code: "invalid_item",
      message: `${path} cannot be read, so what it excludes is unknown: ${messageOf(error)}.`,
      hint: "Make it readable and save it as UTF-8.",
    });
  }
}

/** As in git, the nearest file that speaks of a path decides. */
export function isIgnored(rules: Rules[], path: string, isFolder: boolean): boolean {
  for (const { folder, patterns } of rules.toReversed()) {
    const { ignored, unignored } = patterns.test(pathWithin(folder, path) + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The rules that reach a folder from above, up to the top of its repository or its project. */
async function allRulesAbove(
  folder: string,
  call: Call,
  beforeReading?: BeforeReading,
): Promise<Rules[]> {
  const chain = [folder];
  for (let at = folder; at !== dirname(at); at = dirname(at)) chain.unshift(dirname(at));
  const repository = chain.findLast((above) => existsSync(join(above, ".git")));
  const top = repository ?? chain.find((above) => above === call.projectPath) ?? folder;
  const rules: Rules[] = [];
  for (const file of repository ? await excludeFilesOf(repository, call) : [])
    rules.push(...(await rulesIn(top, beforeReading, file)));
  for (const above of chain.slice(chain.indexOf(top), -1))
    rules.push(...(await rulesIn(above, beforeReading)));
  return rules;
}

export const isIgnoredPath = async (path: string, call: Call, isFolder = true): Promise<boolean> =>
  isIgnored(await allRulesAbove(path, call), path, isFolder);

/** Without the rules that ignore the folder itself: whoever names such a folder means to add it. */
export async function rulesAbove(
  folder: string,
  call: Call,
  beforeReading?: BeforeReading,
): Promise<Rules[]> {
  const rules = await allRulesAbove(folder, call, beforeReading);
  return rules.filter((each) => each.folder === folder || !isIgnored([each], folder, true));
}
