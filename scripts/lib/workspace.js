import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const APP = "apps/mcp-server";
export const PAGE = "apps/web";

export const readManifest = (folder = ".") =>
  JSON.parse(readFileSync(join(ROOT, folder, "package.json"), "utf8"));

/** The packages in a folder of the workspace, as paths from its root. */
export const packagesIn = (group) =>
  entriesOf(group)
    .map((entry) => `${group}/${entry.name}`)
    .filter((folder) => existsSync(join(ROOT, folder, "package.json")));

/** The packages that are packed. The others exist only inside these. */
export const publicPackages = () =>
  packagesIn("packages").filter((folder) => !readManifest(folder).private);

/** The packages whose code goes into this one: all that it uses, except its peer, the core. */
export function bundledInto(folder) {
  const { dependencies, devDependencies, peerDependencies = {} } = readManifest(folder);
  const direct = Object.keys({ ...dependencies, ...devDependencies })
    .filter((name) => name.startsWith("@kiwi/") && !(name in peerDependencies))
    .map((name) => name.replace("@kiwi/", "packages/"));
  return [...new Set(direct.flatMap((each) => [each, ...bundledInto(each)]))];
}

/** A worker runs apart from the code that starts it, and so is an entry of the build. */
export const workersOf = (folders) =>
  Object.fromEntries(
    folders.flatMap((folder) =>
      entriesOf(`${folder}/src`)
        .filter(({ name }) => name.endsWith("-worker.ts"))
        .map(({ name }) => [basename(name, ".ts"), join(ROOT, folder, "src", name)]),
    ),
  );

/** Copies each package's own `assets/NAME` into the folder `target`. */
export function copyAssets(folders, target) {
  for (const folder of folders) {
    const copy = join(target, basename(folder));
    rmSync(copy, { recursive: true, force: true });
    for (const path of sourcesIn(`${folder}/assets/${basename(folder)}`)) {
      cpSync(join(ROOT, path), join(target, path.slice(`${folder}/assets/`.length)));
    }
  }
}

/** Every file below a folder that goes into a build, as paths from the root. */
export const sourcesIn = (folder) =>
  entriesOf(folder).flatMap((entry) => {
    if (/^\.|^__pycache__$|^fixtures$|\.test\.ts$/.test(entry.name)) return [];
    const path = `${folder}/${entry.name}`;
    return entry.isDirectory() ? sourcesIn(path) : [path];
  });

function entriesOf(folder) {
  const path = join(ROOT, folder);
  return existsSync(path) ? readdirSync(path, { withFileTypes: true }) : [];
}
