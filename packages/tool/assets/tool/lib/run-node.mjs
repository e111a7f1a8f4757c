// Calls the `execute` that a JavaScript tool exports, or else starts the file as a program.
import { Console } from "node:console";
import { readFileSync } from "node:fs";
import { runMain } from "node:module";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { parseParameters, toJson } from "./json.mjs";
import { kiwi, settled } from "./kiwi.mjs";

const EXPORTS_EXECUTE =
  /^export (?:async )?(?:function|const|let) execute\b|^export \{[^}]{0,500}\bexecute\b|^(?:module\.)?exports(?:\.execute ?=| = \{[^}]{0,500}\bexecute\b)/m;

const [, , path] = process.argv;

if (EXPORTS_EXECUTE.test(readFileSync(path, "utf8").replace(/^\ufeff/, ""))) {
  // Standard output is kept for the result.
  globalThis.console = new Console(process.stderr);
  const tool = await import(pathToFileURL(path).href);
  const execute = tool.execute ?? tool.default.execute;
  const result = await execute(parseParameters(await text(process.stdin)), { kiwi });
  await settled();
  process.stdout.write(toJson(result), () => process.exit());
} else {
  process.argv.splice(1, 1);
  runMain();
}
