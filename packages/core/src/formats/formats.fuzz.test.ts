import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseDocument } from "yaml";
import { fuzzing, textOf } from "../../../../test/fuzzing.js";
import { isKiwiError } from "../contract/errors.js";
import { markdownFormat, parseYaml, splitMarkdown, writeYaml } from "./index.js";
import { editYaml } from "./yaml-edit.js";

const WORDS = ["a", "b c", "é", "温", "🌵", "0", "7", "1.10", "e3", "x1F", "true", "True", "null"];
const MARKS = [..." :#-,[]{}\"'\\&*!|>%@`?~._+\t\n\u00a0\u0085\u2028", ": ", " #", "---", "\n  "];
const word = fc.oneof(textOf(WORDS, 3), textOf([...WORDS, ...WORDS, ...MARKS], 5));
const key = fc.constantFrom("title", "Description", "tags", "version", "count", "Extra", "null");
const value = fc.oneof(
  word.map((text) => ` ${text}`),
  word.map((text) => ` "${text}"`),
  word.map((text) => ` '${text}'`),
  fc.array(word, { maxLength: 3 }).map((items) => ` [${items.join(", ")}]`),
  fc
    .tuple(fc.constantFrom("", "  "), fc.array(word, { maxLength: 3 }))
    .map(([indent, items]) => items.map((item) => `\n${indent}- ${item}`).join("")),
);
const header = fc
  .array(fc.tuple(key, value, fc.constantFrom("", "", "", "\n", "\n# why")), { maxLength: 3 })
  .map((entries) => entries.map(([name, text, after]) => `${name}:${text}${after}\n`).join(""));

const text = fc.oneof(word, fc.string({ unit: "binary" }));
const written = fc.oneof(
  text,
  fc.array(text, { maxLength: 3 }),
  fc.array(fc.record({ id: text }, { noNullPrototype: true }), { maxLength: 2 }),
  fc.record({ inner: text }, { noNullPrototype: true }),
);
const file = (content: string) => ({ id: "note", path: "note.md", text: content });

describe("YAML", () => {
  it("reads back whatever it writes", async () => {
    await fc.assert(
      fc.asyncProperty(text, written, async (title, extra) => {
        expect(await parseYaml(await writeYaml({ title, extra }))).toEqual({ title, extra });
      }),
      fuzzing(400),
    );
  });

  it("changes one key and not a character of its neighbours", async () => {
    const styles = [
      " old",
      " 'old' # why",
      " [a, b]",
      "\n- a\n- b",
      "\n  inner: 1",
      " |\n  # x",
      "",
    ];
    const above = "# top\nFirst:   'one'  # stays\n\n";
    const below = "\n# below\nlast: [ 1,2 ]\n";
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...styles), written, async (style, extra) => {
        const edited = editYaml(`${above}Extra:${style}${below}`, { extra });
        expect(edited.startsWith(`${above}Extra:`) && edited.endsWith(below)).toBe(true);
        expect(await parseYaml(edited)).toEqual({ first: "one", extra, last: [1, 2] });
      }),
      fuzzing(400),
    );
  });
});

describe("Markdown", () => {
  const format = markdownFormat();
  const noise = textOf([...WORDS, ...MARKS, "---\n", "```yaml\n", "```\n", "title: "], 12);
  const note = fc.oneof(
    noise,
    fc.tuple(header, noise).map(([yaml, body]) => `---\n${yaml}---\n${body}`),
  );

  it("refuses a file with its line, or else edits only what was asked", async () => {
    await fc.assert(
      fc.asyncProperty(note, text, async (source, title) => {
        const before = await splitMarkdown(source).catch((error) => {
          expect(isKiwiError(error) && error.details.line).toBeGreaterThan(0);
        });
        if (!before) return;
        expect(source).toContain(before.body);
        expect(await format.edit(file(source), { content: before.body })).toBe(source);
        const edited = await format.edit(file(source), { metadata: { title } }).catch((error) => {
          // Some headers that are no valid YAML can be read, but not safely edited.
          expect(error.code).toBe("invalid_item");
          // Nor can one with a line separator, which is a space to JavaScript and text to YAML.
          if (source.includes("\u2028")) return;
          const yaml = source.slice(source.indexOf("\n") + 1).split(/^(?:---|```)/m)[0];
          expect(parseDocument(yaml).errors).not.toEqual([]);
        });
        if (edited === undefined) return;
        const fields = { ...before.fields, title };
        expect(await splitMarkdown(edited)).toEqual({ fields, body: before.body });
      }),
      {
        ...fuzzing(600),
        examples: ["title: '\n]'", "title:\n- %\nnull: >+\n", "title:\n- \n  \u00a0#"].map(
          (yaml) => [`---\n${yaml}\n---\n`, ""],
        ),
      },
    );
  });
});
