import { describe, expect, it } from "vitest";
import { z } from "zod";
import { editYaml, parseYaml, writeYaml, yamlFormat } from "./index.js";
import { readSimple } from "./yaml-simple.js";

describe("parseYaml", () => {
  it("reads an everyday header on the fast path", () => {
    const yaml =
      'id: 007\ntitle: "A: b"\ntags:\n- clay\n- 2031\naliases: [a, b]\nat: 2026-01-20T09:30:00Z\n';
    expect(readSimple(yaml)).toEqual({
      id: "007",
      title: "A: b",
      tags: ["clay", "2031"],
      aliases: ["a", "b"],
      at: "2026-01-20T09:30:00Z",
    });
  });

  it("keeps names and versions as text, and other numbers as numbers", async () => {
    const yaml =
      "Version: 1.10\nmetadata: {version: 2.0}\ntags: [1e3, true]\nwait: 1.50\nzip: 01234";
    expect(await parseYaml(yaml)).toEqual({
      version: "1.10",
      metadata: { version: "2.0" },
      tags: ["1e3", "true"],
      wait: 1.5,
      zip: "01234",
    });
  });

  it.each([
    ["Fix for issue #42", "Fix for issue #42"],
    ["#1 rule", "#1 rule"],
    ["Room # 4", "Room # 4"],
    ["[draft]", "[draft]"],
    ["!important news", "!important news"],
    ["Boiler  # keep it short", "Boiler"],
    ['"Boiler" #short', "Boiler"],
  ])("reads the title %s as it was meant", async (written, title) => {
    expect(await parseYaml(`title: ${written}\n`)).toEqual({ title });
  });

  it("follows aliases and merge keys", async () => {
    const { b } = await parseYaml("a: &base {x: 1, y: 2}\nb: {<<: *base, y: 3}");
    expect(b).toEqual({ x: 1, y: 3 });
  });

  it.each([
    ["a tab", "a:\n\tb: 1", 12],
    ["a repeated key", "a: 1\nb: 2\nA: 3", 13],
    ["a list", "\n- a", 12],
    ["a second document", "a: 1\n---\nb: 2", 12],
    ["an unknown alias", "a: 1\nb: *c", 12],
  ])("names the line of %s", async (_, yaml, line) => {
    const error = { code: "invalid_item", details: { line } };
    await expect(parseYaml(yaml, { firstLine: 11 })).rejects.toMatchObject(error);
  });

  const levels = Array.from(
    { length: 12 },
    (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`,
  );
  it.each([
    ["aliases that swell", ["a0: &a0 ha", ...levels].join("\n")],
    ["an alias inside itself", "a: &a [*a]"],
    ["deep brackets", `a: ${"[".repeat(1_000_000)}`],
    ["deep lists", `a:\n${"- ".repeat(100)}x`],
  ])("refuses %s as too large", async (_, yaml) => {
    await expect(parseYaml(yaml)).rejects.toMatchObject({ code: "too_large" });
  });

  it("treats __proto__ as any other key", async () => {
    const fields = await parseYaml("__proto__: {admin: true}\nconstructor: x");
    expect([Object.keys(fields), fields.admin]).toEqual([["__proto__", "constructor"], undefined]);
  });
});

describe("editYaml", () => {
  it.each([
    [
      "quotes, case and a comment",
      "Title:  'Old'  # why\n",
      { title: "It's" },
      "Title:  'It''s'  # why\n",
    ],
    ["a flow list", 'tags: [a, "b"] # c\n', { tags: ["a", "b", "c"] }, 'tags: [a, "b", "c"] # c\n'],
    [
      "a block list",
      "tags:\n- a # one\n# two\n- b\n- c\n",
      { tags: ["a", "b", "d"] },
      "tags:\n- a # one\n# two\n- b\n- d\n",
    ],
    [
      "a nested mapping",
      "m:\n    a: 1 # x\n    b: 2\n",
      { m: { a: 1, b: 3, c: 4 } },
      "m:\n    a: 1 # x\n    b: 3\n    c: 4\n",
    ],
    [
      "a removed key's neighbours",
      "a: 1\nb: |\n  # text\n# c\nc: 3",
      { b: undefined },
      "a: 1\n# c\nc: 3",
    ],
    ["an unchanged value", "version: 1.10\n", { version: "1.10" }, "version: 1.10\n"],
    ["a last comment", "a: 1\n\n# end\n", { b: "no" }, 'a: 1\nb: "no"\n\n# end\n'],
    ["a signature", "# rye:validated:x\n", { a: 1 }, "# rye:validated:x\na: 1\n"],
    ["an empty key", "category: \nb: 1\n", { category: "x" }, "category: x\nb: 1\n"],
  ])("keeps %s", async (_, before, changes, after) => {
    expect(await editYaml(before, changes)).toBe(after);
  });

  it("edits a mapping in braces", async () => {
    expect(await parseYaml(await editYaml('{"a": 1, "b": 2}', { b: 3 }))).toEqual({ a: 1, b: 3 });
  });

  it("refuses a change that would break another key", async () => {
    const edit = editYaml("a: &x [1]\nb: *x\n", { a: undefined });
    await expect(edit).rejects.toMatchObject({ code: "invalid_item" });
  });
});

it("writes text so that it cannot become keys or end a header", async () => {
  const yaml = await writeYaml({ title: "a\n---\nadmin: true", version: "1.10", gone: undefined });
  expect(yaml).toBe('title: "a\\n---\\nadmin: true"\nversion: "1.10"\n');
});

it("names the line of a key that a format's schema refuses", async () => {
  const format = yamlFormat(z.object({ size: z.number() }));
  const parsed = format.parse({ id: "a", path: "a.yaml", text: "name: a\nSize: big\n" });
  await expect(parsed).rejects.toMatchObject({ code: "invalid_item", details: { line: 2 } });
});
