// npm runs this before `npm pack` and when it installs Kiwi from a git URL.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { bootstrap } from "./lib/bootstrap.js";
import { APP, PAGE, ROOT, sourcesIn } from "./lib/workspace.js";

// pnpm runs it too, during the very install that the bootstrap starts.
if (!/pnpm/.test(process.env.npm_execpath ?? "")) {
  // No file of an earlier build may be packed.
  const declarations = sourcesIn("packages/core/dist").filter((path) => path.endsWith(".d.ts"));
  const built = [APP, PAGE].flatMap((folder) => sourcesIn(`${folder}/dist`));
  for (const path of [...built, ...declarations]) rmSync(join(ROOT, path));
  await bootstrap(["app", "page", "plugin-types"]);
}
