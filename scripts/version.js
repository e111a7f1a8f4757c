// Applies the changesets. The root package is the one that people install, so it takes the
// server's version and changelog.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bootstrap } from "./lib/bootstrap.js";
import { run } from "./lib/run.js";
import { APP, packagesIn, ROOT, readManifest } from "./lib/workspace.js";

const changelogOf = (folder) => join(ROOT, folder, "CHANGELOG.md");

const { name } = readManifest(APP);
const omitted = readdirSync(join(ROOT, ".changeset")).filter(
  (file) =>
    file.endsWith(".md") &&
    !readFileSync(join(ROOT, ".changeset", file), "utf8")
      .split("---")[1]
      ?.includes(name),
);
if (omitted.length > 0) {
  console.error(`To be in the changelog, these must name ${name}: ${omitted.join(", ")}`);
  process.exit(1);
}

await bootstrap();
copyFileSync(changelogOf("."), changelogOf(APP));
try {
  run(["changeset", "version"]);
  copyFileSync(changelogOf(APP), changelogOf("."));
} finally {
  for (const folder of [...packagesIn("apps"), ...packagesIn("packages")])
    rmSync(changelogOf(folder), { force: true });
}
const { version } = readManifest(APP);
writeFileSync(
  join(ROOT, "package.json"),
  `${JSON.stringify({ ...readManifest(), version }, null, 2)}\n`,
);
