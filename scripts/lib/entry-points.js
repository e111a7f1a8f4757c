import { basename, join } from "node:path";
import ts from "typescript";
import { packagesIn, ROOT, readManifest } from "./workspace.js";

/** What each package exports: the name to import it by, and its source file from the root. */
export const ENTRY_POINTS = packagesIn("packages").flatMap((folder) => {
  const { name, exports } = readManifest(folder);
  return Object.entries(exports).map(([path, target]) => ({
    folder,
    specifier: name + path.slice(1),
    source: `${folder}/src/${basename(target.default, ".js")}.ts`,
  }));
});

/** One TypeScript program for all of them, which is many times faster than one each. */
export function createProgram(overrides = {}) {
  const { config } = ts.readConfigFile(join(ROOT, "tsconfig.base.json"), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const sources = ENTRY_POINTS.map(({ source }) => join(ROOT, source));
  return ts.createProgram(sources, { ...options, ...overrides });
}
