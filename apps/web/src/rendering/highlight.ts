import hljs from "highlight.js/lib/core";
import bash from "highlight.js/lib/languages/bash";
import diff from "highlight.js/lib/languages/diff";
import go from "highlight.js/lib/languages/go";
import ini from "highlight.js/lib/languages/ini";
import javascript from "highlight.js/lib/languages/javascript";
import json from "highlight.js/lib/languages/json";
import markdown from "highlight.js/lib/languages/markdown";
import plaintext from "highlight.js/lib/languages/plaintext";
import powershell from "highlight.js/lib/languages/powershell";
import python from "highlight.js/lib/languages/python";
import rust from "highlight.js/lib/languages/rust";
import sql from "highlight.js/lib/languages/sql";
import typescript from "highlight.js/lib/languages/typescript";
import xml from "highlight.js/lib/languages/xml";
import yaml from "highlight.js/lib/languages/yaml";

const LANGUAGES = {
  ...{ bash, diff, go, ini, javascript, json, markdown, plaintext },
  ...{ powershell, python, rust, sql, typescript, xml, yaml },
};
for (const [name, grammar] of Object.entries(LANGUAGES)) hljs.registerLanguage(name, grammar);

/** Some grammars take quadratic time on a line, and text with such lines is rarely code to read. */
const LONGEST_LINE = 2_000;

/** Escaped HTML. `name` is a language's, or a file's extension. */
export function highlight(code: string, name: string): string {
  const isKnown = hljs.getLanguage(name) && code.split("\n").every((l) => l.length <= LONGEST_LINE);
  return hljs.highlight(code, { language: isKnown ? name : "plaintext" }).value;
}
