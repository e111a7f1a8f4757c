// npm runs this before `npm pack` and when it installs Kiwi from a git URL.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { bootstrap } from "./lib/bootstrap.js";
import { ROOT } from "./lib/workspace.js";

// pnpm runs it too, during the very install that the bootstrap starts.
if (!/pnpm/.test(process.env.npm_execpath ?? "")) {
  // A checkout keeps the chunks of earlier builds for a while, and a tarball should have none.
  rmSync(join(ROOT, "apps/mcp-server/dist"), { recursive: true, force: true });
  await bootstrap("app");
}
