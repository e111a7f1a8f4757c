// Bundles the server, from the packages' source, into flat files in dist/.
// With --clean, no file of an earlier build stays.
import {
  cpSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { packagesIn, ROOT, readManifest, sourcesIn } from "../../../scripts/lib/workspace.js";
import { checkDynamicImports } from "./check-imports.js";
import { licensesOf } from "./licenses.js";
import { lazyBuiltins, lazyModulesOf, leanSdk, ownModules } from "./quick-start.js";

const APP = join(ROOT, "apps/mcp-server");
const DIST = join(APP, "dist");
const A_WEEK = 7 * 24 * 60 * 60 * 1000;

const shared = {
  absWorkingDir: ROOT,
  tsconfig: "tsconfig.base.json",
  outdir: DIST,
  entryNames: "[name]",
  bundle: true,
  splitting: true,
  minify: true,
  write: false,
  platform: "node",
  format: "esm",
  target: "node20",
  mainFields: ["module", "main"],
  // Its build for Node is CommonJS, from which nothing can be left out.
  alias: { yaml: join(APP, "node_modules/yaml/browser/index.js") },
  metafile: true,
  logLevel: "warning",
  // The root's dependencies are the ones that cannot be bundled, and are installed with Kiwi.
  external: Object.keys(readManifest().dependencies),
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
};

const packageFiles = (folder) =>
  packagesIn("packages").flatMap((name) => sourcesIn(`${name}/${folder}`));

async function buildServer() {
  const main = join(APP, "src/main.ts");
  const options = { ...shared, entryPoints: [main] };
  const { metafile } = await build({ ...options, packages: "external", minify: false });
  const plugins = [leanSdk, lazyBuiltins, ownModules(main, lazyModulesOf(metafile))];
  // V8 expands \p{…} in a regular expression literal when it first scans the file, used or not.
  return build({ ...options, plugins, supported: { "regexp-unicode-property-escapes": false } });
}

const bundles = await Promise.all([
  buildServer(),
  // Built apart, so that they do not cut the server's code into more chunks.
  build({
    ...shared,
    entryPoints: packageFiles("src").filter((path) => /\/src\/[^/]+-worker\.ts$/.test(path)),
  }),
  // For plugins that bring no copy of the core.
  build({
    ...shared,
    entryPoints: ["apps/mcp-server/src/plugins/lend-core.ts", "packages/core/src/plugin.ts"],
  }),
]).catch(() => process.exit(1));

for (const { metafile } of bundles) checkDynamicImports(metafile);

/** A server that starts meanwhile never reads half a file. */
function replace(path, write) {
  const temporary = `${path}.${process.pid}.tmp`;
  write(temporary);
  renameSync(temporary, path);
}

const outputs = [
  ...bundles.flatMap(({ outputFiles }) => outputFiles),
  {
    path: join(DIST, "LICENSES.txt"),
    contents: licensesOf(bundles.map(({ metafile }) => metafile)),
  },
];
const isMain = ({ path }) => Number(basename(path) === "main.js");
mkdirSync(DIST, { recursive: true });
for (const { path, contents } of outputs.toSorted((a, b) => isMain(a) - isMain(b))) {
  replace(path, (temporary) => writeFileSync(temporary, contents));
}

// Servers that are still running import their own build's chunks on first use.
const current = new Set(outputs.map(({ path }) => path));
for (const path of readdirSync(DIST).map((name) => join(DIST, name))) {
  const isOld = process.argv.includes("--clean") || Date.now() - statSync(path).mtimeMs > A_WEEK;
  if (isOld && !current.has(path)) rmSync(path, { recursive: true });
}

const assets = new Map(
  packageFiles("assets").map((path) => [path.replace(/^packages\/[^/]+/, "apps/mcp-server"), path]),
);
mkdirSync(join(APP, "assets"), { recursive: true });
for (const path of sourcesIn("apps/mcp-server/assets")) {
  if (!assets.has(path)) rmSync(join(ROOT, path));
}
for (const [copy, original] of assets) {
  replace(join(ROOT, copy), (temporary) => cpSync(join(ROOT, original), temporary));
}
