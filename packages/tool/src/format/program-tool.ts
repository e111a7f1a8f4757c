import type { Format } from "@kiwi/core/plugin";
import { withoutUndefined } from "@kiwi/util";
import type { Definition } from "../definition.js";
import { describeTool, type Fields, invalidTool } from "./fields.js";
import { type Declaration, openingParagraph, readDeclarations } from "./header.js";

type Language = "javascript" | "shell";

const RUNTIMES = { javascript: "node_runtime", shell: "bash_runtime" };
const COMMENTS = { javascript: "//", shell: "#" };
/** A shebang and a signature have to stay first. */
const PREAMBLE = /^(?:#!.*\n)?(?:(?:#|\/\/) (?:kiwi-mcp|rye):.*\n)?/;

/** JavaScript and shell tools, which declare themselves with the dunders of a Python one. */
export const programTool = (language: Language): Format<Definition> => ({
  parse(file) {
    const { text } = file;
    const declarations = readDeclarations(text);
    const fields = {
      description: openingParagraph(text, declarations),
      executor_id: RUNTIMES[language],
      ...Object.fromEntries(declarations.map(({ key, value }) => [key, value])),
    };
    return describeTool(fields, file, language);
  },

  create: ({ content = "", metadata }) => declare(content, withoutUndefined(metadata), language),

  // Twice, since a line of code that becomes a comment can bring a label into the opening one.
  edit: (file, { content = file.text, metadata = {} }) =>
    declare(declare(content, metadata, language), metadata, language),
});

/** JSON that cannot end the comment it stands in. */
const written = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[\u2028\u2029]|(?<=\*)\//g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

function declare(text: string, changes: Fields, language: Language): string {
  const comment = (key: string): string =>
    `${COMMENTS[language]} __${key}__ = ${written(changes[key])}\n`;
  const rewritten = (old: Declaration, nextLine: number): string => {
    if (changes[old.key] === undefined) return "";
    const value = written(changes[old.key]);
    // In a real assignment, a shell would expand the value.
    const isRisky = language === "shell" && !old.inComment && !/^"[^$`\\]*"$/.test(value);
    if (isRisky) return comment(old.key);
    return text.slice(old.lineStart, old.start) + value + text.slice(old.end, nextLine);
  };

  const declarations = readDeclarations(text);
  const added = Object.keys(changes).filter(
    (key) => changes[key] !== undefined && !declarations.some((old) => old.key === key),
  );
  const unfit = added.find((key) => !/^[a-z][a-z_]{0,40}$/.test(key));
  if (unfit !== undefined) {
    throw invalidTool(`${JSON.stringify(unfit)} cannot be a key here`, "Use small letters and _.");
  }

  let done = PREAMBLE.exec(text)?.[0].length ?? 0;
  const parts = [text.slice(0, done), ...added.map(comment)];
  for (const old of declarations.filter(({ key }) => Object.hasOwn(changes, key))) {
    const nextLine = text.indexOf("\n", old.end) + 1 || text.length;
    parts.push(text.slice(done, old.lineStart), rewritten(old, nextLine));
    done = nextLine;
  }
  return parts.join("") + text.slice(done);
}
