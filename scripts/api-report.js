// Compares the packages' public names with public-api.txt, and fails if one has gone.
// With --write, it records the present ones.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { createProgram, ENTRY_POINTS } from "./lib/entry-points.js";
import { ROOT } from "./lib/workspace.js";

const REPORT = join(ROOT, "public-api.txt");
const HEADING =
  "# Every name that the packages promise. `npm run api -- --write` brings it up to date.";

const program = createProgram();
const checker = program.getTypeChecker();

const isOurs = (symbol) =>
  symbol.declarations?.some(
    (node) =>
      !node.getSourceFile().fileName.includes("/node_modules/") &&
      !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier),
  ) && !symbol.name.startsWith("#");

/** The members of an interface or a class, or the words of a union. */
function partsOf(exported) {
  const symbol =
    exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  if (!(symbol.flags & ts.SymbolFlags.Type) || !isOurs(symbol)) return [];
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  const words = type.isUnion() ? type.types.filter((part) => part.isStringLiteral()) : [];
  return [
    ...words.map(({ value }) => ` = "${value}"`),
    ...checker
      .getPropertiesOfType(type)
      .filter(isOurs)
      .map(({ name }) => `.${name}`),
  ];
}

const present = ENTRY_POINTS.flatMap(({ specifier, source }) =>
  checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(join(ROOT, source))))
    .flatMap((symbol) =>
      ["", ...partsOf(symbol)].map((part) => `${specifier} ${symbol.name}${part}`),
    ),
).sort();

if (process.argv.includes("--write")) {
  writeFileSync(REPORT, `${[HEADING, ...present].join("\n")}\n`);
} else {
  const promised = readFileSync(REPORT, "utf8")
    .split(/\r?\n/)
    .filter((line) => line.startsWith("@"));
  for (const line of present)
    if (!promised.includes(line)) console.log(`not recorded yet: ${line}`);
  const removed = promised.filter((line) => !present.includes(line));
  for (const line of removed) console.error(`removed: ${line}`);
  if (removed.length > 0) {
    console.error(
      "Put them back, or add a changeset for a major release and run: npm run api -- --write",
    );
    process.exitCode = 1;
  }
}
