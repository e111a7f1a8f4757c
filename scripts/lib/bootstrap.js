import { rmSync } from "node:fs";
import { join } from "node:path";
import { withBuildLock } from "./build-lock.js";
import { haveSameBytes, replaceServer, STAGE } from "./replace-server.js";
import { pinnedPnpm, run } from "./run.js";
import { ROOT } from "./workspace.js";

/** The tasks of turbo.json, by the names that the scripts use. */
const TASKS = {
  packages: "build",
  types: "types",
  "plugin-types": "@kiwi/core#types",
  app: "bundle",
  page: "page",
  lint: "biome",
  typecheck: "tsc",
};

/** Installs, then has turbo run the named tasks. Whatever is current is skipped. Exits on a failure. */
export async function bootstrap(names = [], { quiet = false } = {}) {
  try {
    await withBuildLock(join(ROOT, ".kiwi-build"), () => {
      install();
      if (names.length === 0) return;
      // Turbo restores a cached bundle over whatever is there.
      rmSync(join(ROOT, STAGE), { recursive: true, force: true });
      const tasks = names.map((name) => TASKS[name] ?? name);
      run(["turbo", "run", ...tasks, "--output-logs=errors-only"], { quiet });
      if (names.includes("app")) replaceServer();
    });
  } catch (error) {
    console.error(`kiwi: ${error.message}`);
    process.exit(1);
  }
}

function install() {
  // pnpm keeps a copy of the lockfile that it last installed.
  if (haveSameBytes("pnpm-lock.yaml", "node_modules/.pnpm/lock.yaml")) return;
  console.error("kiwi: installing dependencies");
  run([...pinnedPnpm(), "install", "--frozen-lockfile", "--config.confirmModulesPurge=false"]);
}
