import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const readManifest = (folder = ".") =>
  JSON.parse(readFileSync(join(ROOT, folder, "package.json"), "utf8"));

/** The packages in a folder of the workspace, as paths from its root. */
export const packagesIn = (group) =>
  entriesOf(group)
    .map((entry) => `${group}/${entry.name}`)
    .filter((folder) => existsSync(join(ROOT, folder, "package.json")));

/** Every file below a folder that goes into a build, as paths from the root. */
export const sourcesIn = (folder) =>
  entriesOf(folder).flatMap((entry) => {
    if (/^\.|^__pycache__$|^fixtures$|\.test\.ts$/.test(entry.name)) return [];
    const path = `${folder}/${entry.name}`;
    return entry.isDirectory() ? sourcesIn(path) : [path];
  });

/** By content, because a checkout or a copy changes every file's time. */
export function fingerprint(paths) {
  const hash = createHash("sha256");
  for (const path of paths.toSorted()) {
    hash.update(`\0${path}\0`).update(readFileSync(join(ROOT, path)));
  }
  return hash.digest("hex");
}

function entriesOf(folder) {
  const path = join(ROOT, folder);
  return existsSync(path) ? readdirSync(path, { withFileTypes: true }) : [];
}
