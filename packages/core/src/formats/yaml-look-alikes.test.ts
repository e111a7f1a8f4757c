import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseYaml, splitMarkdown, writeYaml } from "./formats.js";
import { editYaml } from "./yaml-edit.js";

const CLEAN = `title: Tide tables
version: "1.10"
count: 5 # at most
tags: ["sea", 'moon', "a, b"]
depends:
  - script:tides
  - "knowledge:moon"

config:
  url: https://example.test/a
  headers: {"Accept": "text/plain"}
  script: |
    if high:
      print(1)
inputs:
  - name: port
    required: true
`;

const outsideScript = (change: (line: string) => string) =>
  CLEAN.split("\n")
    .map((line) => (/if high|print/.test(line) ? line : change(line)))
    .join("\n");

const TYPED = {
  "a no-break space after each colon": outsideScript((line) => line.replace(": ", ":\u00a0")),
  "a narrow one before each colon": outsideScript((line) => line.replace(/:( |$)/, "\u202f:$1")),
  "no-break spaces after dashes": CLEAN.replaceAll("- ", "-\u00a0"),
  "no-break spaces at the ends of lines": outsideScript((line) => `${line}\u00a0`).slice(0, -1),
  "no-break spaces as indentation": CLEAN.replace(/^ {1,4}/gm, (gap) =>
    "\u00a0".repeat(gap.length),
  ),
  "no-break spaces in brackets": CLEAN.replace(/(["'][,:]) /g, "$1\u00a0"),
  "full-width colons": outsideScript((line) => line.replace(/:( |$)/, "：")),
  "full-width colons and spaces": outsideScript((line) => line.replace(/:( |$)/, "：\u3000")),
  "smart quotes": CLEAN.replace(/"([^"]*)"/g, "“$1”").replace(/'([^']*)'/g, "‘$1’"),
  "a tab after each colon": outsideScript((line) => line.replace(": ", ":\t")),
};

describe.each(Object.entries(TYPED))("YAML with %s", (_, typed) => {
  it("reads as the clean file does, also as a header", async () => {
    const clean = await parseYaml(CLEAN);
    expect(await parseYaml(typed)).toEqual(clean);
    expect(await splitMarkdown(`---\n${typed}---\nBody`)).toEqual({ fields: clean, body: "Body" });
  });

  it("can be edited, and its other lines stay", async () => {
    const edited = editYaml(typed, { title: "Moon" });
    expect(await parseYaml(edited)).toEqual({ ...(await parseYaml(CLEAN)), title: "Moon" });
    expect(edited.split("\n").slice(1)).toEqual(typed.split("\n").slice(1));
  });
});

it.each([
  ["a: 10\u00a0km, “so” they say：yes", "10\u00a0km, “so” they say：yes"],
  ["a: “One” and “two”", "“One” and “two”"],
  ['a: "“One”\u00a0"', "“One”\u00a0"],
  ["a: |\n  b：“c”\n  \u00a0d:\u00a0e\n", "b：“c”\n\u00a0d:\u00a0e\n"],
  ["a: one\n  two：three", "one two：three"],
  ["a:\n  - 注意：潮位\n  - npm：安装\n", ["注意：潮位", "npm：安装"]],
  ["a:\n  注意：潮位\n", "注意：潮位"],
])("leaves the value in %j as it is", async (text, a) => {
  expect(await parseYaml(text)).toEqual({ a });
});

it.each([
  ["a: 5\n \u00a0# at most\n", 5],
  ["a:\n- b\n  \u00a0# why\n- c\n", ["b", "c"]],
  ["a: 'b'\n \u00a0# why\n", "b"],
  ["a: one\n \u00a0two\n \u00a0 \u00a0three\n", "one two three"],
  ["a: [1,\n \u00a02]\n", [1, 2]],
])("takes mixed spaces below the value in %j for indentation", async (text, a) => {
  expect(await parseYaml(text)).toEqual({ a });
});

it("takes Chinese prose between two rules for no header", async () => {
  const text = "---\n注意：潮位很高\n---\n正文";
  expect(await splitMarkdown(text)).toEqual({ fields: {}, body: text });
});

it.each(["a:\n\tb: 1\n", "a:\n\t- b\n", "a: |\n\tb\n", "a: 1\n\tb: 2\n"])(
  "names the tab in %j",
  async (text) => {
    await expect(parseYaml(text)).rejects.toThrow(/line 2: .*tab/);
  },
);

it("reads back any value that it wrote, whatever look-alikes that holds", async () => {
  const unit = fc.constantFrom(..."ab \u00a0\u3000：:“”‘’\"'-#,[]\n\\");
  const text = fc.string({ unit, maxLength: 8 });
  const value = fc.oneof(text, fc.array(text), fc.array(fc.dictionary(text, text)));
  await fc.assert(
    fc.asyncProperty(fc.record({ a: value, b: fc.dictionary(text, value) }), async (fields) => {
      expect(await parseYaml(await writeYaml(fields))).toEqual(fields);
    }),
    { seed: 14, numRuns: 300 },
  );
});
