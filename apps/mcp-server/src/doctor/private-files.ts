import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { namesIn, realPathOf } from "@kiwi/store";
import { shellWords } from "@kiwi/util";
import type { Session } from "../cli/session.js";
import type { Settings } from "../config/settings.js";
import { type Outcome, ok, warning } from "./finding.js";
import { firstLine } from "./first-line.js";

const PRIVATE_FOLDERS = [".state", ".approvals", ".sources", "sessions"];
const ENV_FILE = /^\.env($|\.(?!example$|sample$|template$))/;

const envFilesIn = (folder: string): string[] =>
  namesIn(folder)
    .filter((name) => ENV_FILE.test(name))
    .map((name) => join(folder, name));

/** Real paths, since a link can lead into a dotfiles repository. */
function privatePaths({ userPath, cachePath }: Settings, project: string | undefined): string[] {
  return [
    ...envFilesIn(userPath),
    ...PRIVATE_FOLDERS.map((name) => join(userPath, name)),
    cachePath,
    ...(project ? [join(project, ".env"), ...envFilesIn(join(project, ".ai"))] : []),
  ].flatMap((path) => realPathOf(path) ?? []);
}

async function checkIgnored(path: string, settings: Settings): Promise<Outcome[]> {
  const [folder, name] = [dirname(path), basename(path)];
  const git = ["-C", folder, "-c", "core.fsmonitor=false", "--literal-pathspecs", "ls-files"];
  const lists = (...options: string[]): Promise<string | undefined> =>
    firstLine("git", [...git, ...options, "--", name], settings);
  const ignore = `Add the line ${name} to ${join(folder, ".gitignore")}`;
  if (await lists("--cached")) {
    const untrack = shellWords(["git", "-C", folder, "rm", "-r", "--cached", name]);
    return [
      warning(
        `git tracks ${path}`,
        `${ignore}, replace any secret that was committed, and run: ${untrack}`,
      ),
    ];
  }
  const isExposed = await lists("--others", "--exclude-standard");
  return isExposed ? [warning(`git does not ignore ${path}`, `${ignore}.`)] : [];
}

/** The user's secrets, logins to a registry and sign-ins to other servers. */
function ownerOnlyFiles(userPath: string): string[] {
  const folders = [join(userPath, "sessions"), join(userPath, "sessions", "servers")];
  const stored = folders.flatMap((folder) => namesIn(folder).map((name) => join(folder, name)));
  return [join(userPath, ".env"), ...stored.filter((path) => path.endsWith(".json"))];
}

function checkMode(path: string): Outcome[] {
  const isOpen = process.platform !== "win32" && existsSync(path) && statSync(path).mode & 0o077;
  return isOpen
    ? [warning(`others on this machine can read ${path}`, `Run: chmod 600 ${path}`)]
    : [];
}

export async function checkPrivateFiles({ settings, projectPath }: Session): Promise<Outcome[]> {
  const paths = [...new Set(privatePaths(settings, projectPath))];
  const outcomes = (await Promise.all(paths.map((path) => checkIgnored(path, settings)))).flat();
  outcomes.unshift(...ownerOnlyFiles(settings.userPath).flatMap(checkMode));
  return outcomes.length > 0 ? outcomes : [ok("no .env or other private file is open to others")];
}
