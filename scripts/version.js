// Applies the changesets. The root package is the one that people install, and takes the same version.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { bootstrap } from "./lib/bootstrap.js";
import { pnpm } from "./lib/pnpm.js";
import { ROOT, readManifest } from "./lib/workspace.js";

await bootstrap();
pnpm("exec", "changeset", "version");
const { version } = readManifest("apps/mcp-server");
writeFileSync(
  join(ROOT, "package.json"),
  `${JSON.stringify({ ...readManifest(), version }, null, 2)}\n`,
);
