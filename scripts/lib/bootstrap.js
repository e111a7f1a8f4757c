import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withBuildLock } from "./build-lock.js";
import { pnpm, run } from "./pnpm.js";
import { fingerprint, packagesIn, ROOT, sourcesIn } from "./workspace.js";

const STATE = join(ROOT, ".kiwi-build");
const APP = "apps/mcp-server";
const PACKAGES = packagesIn("packages");

const MANIFESTS = [
  "pnpm-lock.yaml",
  "pnpm-workspace.yaml",
  ...[".", APP, "examples", ...PACKAGES].map((folder) => `${folder}/package.json`),
];

const packageSources = () => [
  ...MANIFESTS,
  "tsconfig.base.json",
  "tsup.config.ts",
  ...PACKAGES.flatMap((folder) => sourcesIn(`${folder}/src`)),
];

/** In the order in which they run. */
const STEPS = {
  install: {
    doing: "installing dependencies",
    inputs: () => MANIFESTS,
    outputs: ["node_modules/.modules.yaml", `${APP}/node_modules`],
    perform: () => pnpm("install", "--frozen-lockfile", "--config.confirmModulesPurge=false"),
  },
  packages: {
    doing: "building the packages",
    inputs: packageSources,
    outputs: PACKAGES.map((folder) => `${folder}/dist/index.js`),
    perform: () =>
      pnpm("exec", "turbo", "run", "build", "--filter=./packages/*", "--output-logs=errors-only"),
  },
  types: {
    doing: "building the type declarations",
    inputs: packageSources,
    outputs: PACKAGES.map((folder) => `${folder}/dist/index.d.ts`),
    perform: () => run(process.execPath, "scripts/declarations.js"),
  },
  app: {
    doing: "bundling the server",
    inputs: () => [
      ...packageSources(),
      ...PACKAGES.flatMap((folder) => sourcesIn(`${folder}/assets`)),
      ...sourcesIn(`${APP}/src`),
      ...sourcesIn(`${APP}/build`),
    ],
    outputs: [`${APP}/dist/main.js`, `${APP}/assets`],
    perform: () => run(process.execPath, `${APP}/build/bundle.js`),
  },
};

/** Installs, then takes the named steps. Whatever is current is skipped. Exits on a failure. */
export async function bootstrap(...wanted) {
  const names = Object.keys(STEPS).filter((name) => name === "install" || wanted.includes(name));
  if (names.every(isCurrent)) return;
  try {
    await withBuildLock(STATE, () => {
      for (const name of names) if (!isCurrent(name)) take(name);
    });
  } catch (error) {
    console.error(`kiwi: ${error.message}`);
    process.exit(1);
  }
}

function isCurrent(name) {
  const { inputs, outputs } = STEPS[name];
  const stamp = join(STATE, name);
  return (
    [stamp, ...outputs.map((path) => join(ROOT, path))].every((path) => existsSync(path)) &&
    readFileSync(stamp, "utf8") === fingerprint(inputs())
  );
}

function take(name) {
  const { doing, inputs, perform } = STEPS[name];
  const stamp = join(STATE, name);
  console.error(`kiwi: ${doing}`);
  // Taken first, so that a file saved during the build is built next time.
  const built = fingerprint(inputs());
  rmSync(stamp, { force: true });
  perform();
  writeFileSync(stamp, built);
}
