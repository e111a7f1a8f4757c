// Calls the `execute` that a JavaScript tool exports, or else starts the file as a program.
import { Console } from "node:console";
import { readFileSync } from "node:fs";
import { runMain } from "node:module";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { parseParameters, toJson } from "./json.mjs";
import { kiwi, settled } from "./kiwi.mjs";

// Importing a program to see would run it, so its text has to tell.
const EXPORT = /(?:^|[;}])[ \t]*(?:export\b(?:\s+default\b)?|(?:module\.)?exports\b(?:\s*=)?)\s*/;
const EXECUTE =
  /(?:(?:async\s+)?function\s+|(?:const|let|var)\s+|\.|\[["']|\{(?:[\s\S]*?(?:,|\bas)(?:\s|\/\/.*)*|\s*)(?:async\s+)?)?execute(?=["']?\]?\s*(?:[(=:,;}]|$))/;
const EXPORTS_EXECUTE = new RegExp(EXPORT.source + EXECUTE.source, "m");

const [, , path] = process.argv;

if (EXPORTS_EXECUTE.test(readFileSync(path, "utf8").replace(/^\ufeff/, ""))) {
  // Standard output is kept for the result.
  globalThis.console = new Console(process.stderr);
  const tool = await import(pathToFileURL(path).href);
  const execute = tool.execute ?? tool.default?.execute ?? tool.default;
  if (typeof execute !== "function")
    throw new TypeError("What it exports as execute is no function.");
  const result = await execute(parseParameters(await text(process.stdin)), { kiwi });
  await settled();
  process.stdout.write(toJson(result), () => process.exit());
} else {
  process.argv.splice(1, 1);
  runMain();
}
