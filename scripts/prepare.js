// npm runs this before `npm pack` and when it installs Kiwi from a git URL.
import { bootstrap } from "./lib/bootstrap.js";
import { run } from "./lib/pnpm.js";

// pnpm runs it too, during the very install that the bootstrap starts.
if (!/pnpm/.test(process.env.npm_execpath ?? "")) {
  await bootstrap();
  run(process.execPath, "apps/mcp-server/build/bundle.js", "--clean");
}
