// Writes the type declarations that each package's exports need into its dist/.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import ts from "typescript";
import { createProgram, ENTRY_POINTS } from "./lib/entry-points.js";
import { ROOT, readManifest } from "./lib/workspace.js";

const SPECIFIER = /(?<=(?:from |import\(?) ?")[^"]+(?=")/g;

const program = createProgram({
  noEmit: false,
  noCheck: true,
  declaration: true,
  emitDeclarationOnly: true,
});
const written = new Set();

function declarationOf(source) {
  let declaration;
  const { diagnostics } = program.emit(program.getSourceFile(join(ROOT, source)), (_, text) => {
    declaration = text;
  });
  if (declaration !== undefined) return declaration;
  throw new Error(
    `${source}: ${ts.flattenDiagnosticMessageText(diagnostics[0]?.messageText, "\n")}`,
  );
}

/** The source file behind an import, unless the package's users install that themselves. */
function bundledSource(folder, importer, specifier) {
  if (specifier.startsWith("."))
    return posix.join(importer, "..", specifier).replace(/\.js$/, ".ts");
  const entry = ENTRY_POINTS.find((each) => each.specifier === specifier);
  const { peerDependencies = {} } = readManifest(folder);
  return entry && !(readManifest(entry.folder).name in peerDependencies) ? entry.source : undefined;
}

/** The core ships with the store and the index inside it, and so with their declarations. */
const placeOf = (folder, source) =>
  source.startsWith(`${folder}/`)
    ? source.replace("/src/", "/dist/")
    : source.replace(/^packages\/([^/]+)\/src/, `${folder}/dist/bundled/$1`);

function write(folder, source) {
  const place = placeOf(folder, source);
  if (written.has(place)) return;
  written.add(place);
  const text = declarationOf(source).replace(SPECIFIER, (specifier) => {
    const imported = bundledSource(folder, source, specifier);
    if (!imported) return specifier;
    write(folder, imported);
    const path = posix.relative(posix.dirname(place), placeOf(folder, imported));
    return path.replace(/^(?!\.)/, "./").replace(/\.ts$/, ".js");
  });
  const file = join(ROOT, place.replace(/\.ts$/, ".d.ts"));
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

for (const { folder, source } of ENTRY_POINTS) write(folder, source);
