import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../scripts/lib/workspace.js";

/**
 * Node finds the named exports of a CommonJS module, but in a bundle `import()` gives only its
 * default. Tests of the source would pass and the server would fail, so the build does.
 */
export function checkDynamicImports({ inputs }) {
  for (const [importer, { imports }] of Object.entries(inputs)) {
    if (importer.includes("node_modules/")) continue;
    for (const { kind, path, original } of imports) {
      if (kind !== "dynamic-import" || inputs[path]?.format !== "cjs") continue;
      const lines = readFileSync(join(ROOT, importer), "utf8").split("\n");
      if (
        lines.some((line) => line.includes(`import("${original}")`) && !/\bdefault\b/.test(line))
      ) {
        throw new Error(`${importer}: "${original}" is CommonJS, so take its default export.`);
      }
    }
  }
}
