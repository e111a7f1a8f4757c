import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, readManifest } from "../../../scripts/lib/workspace.js";

/** The licences of the libraries in these builds, which must travel with their code. */
export function licensesOf(metafiles) {
  const folders = metafiles
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap(
      (path) => /^node_modules\/(?:.*\/node_modules\/)?(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
    );
  const sections = [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = readManifest(folder);
    const files = readdirSync(join(ROOT, folder)).filter((file) =>
      /^(licen[cs]e|notice)(\.|-|$)/i.test(file),
    );
    const texts = files.map((file) => readFileSync(join(ROOT, folder, file), "utf8").trim());
    return [`${name} ${version} (${license})`, ...texts].join("\n\n");
  });
  return `${sections.join(`\n\n${"=".repeat(80)}\n\n`)}\n`;
}
