import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

const realPath = (path: string): string => (existsSync(path) ? realpathSync(path) : path);

/** The nearest folder at or above `start` whose `.ai` is not a user space. */
export function nearestProject(start: string, userPath: string): string | undefined {
  const userSpaces = [userPath, join(homedir(), ".ai")].map(realPath);
  for (let folder = start; ; folder = dirname(folder)) {
    const space = join(folder, ".ai");
    const isSpace = existsSync(space) && statSync(space).isDirectory();
    if (isSpace && !userSpaces.includes(realPath(space))) return folder;
    if (dirname(folder) === folder) return undefined;
  }
}
