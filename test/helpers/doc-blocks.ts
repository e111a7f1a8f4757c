import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../apps/mcp-server/test/helpers/sandbox.js";

export interface Block {
  line: number;
  language: string;
  code: string;
  /** The words after the language: `fails` is true, and `title=a.py` is "a.py". */
  marks: Record<string, string | true>;
}

export const PAGES = [
  ...readdirSync(ROOT).filter((name) => name === "README.md"),
  ...readdirSync(join(ROOT, "docs"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

const FENCED = /^( *)(`{3,})([^`\n]*)\n(.*?)^\1\2 *$/gms;

export function blocksIn(text: string): Block[] {
  return [...text.matchAll(FENCED)].map((match) => {
    const [, indent, , info, code] = match;
    const [language, ...words] = info.match(/(?:[^\s"]|"[^"]*")+/g) ?? [""];
    const marks = words.map((word) => word.replaceAll('"', "").split(/=(.*)/));
    return {
      line: text.slice(0, match.index).split("\n").length,
      language,
      code: code.replace(new RegExp(`^${indent}`, "gm"), ""),
      marks: Object.fromEntries(marks.map(([name, value = true]) => [name, value])),
    };
  });
}
