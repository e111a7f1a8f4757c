import { describe, expect, it } from "vitest";
import { directiveFormat } from "./format.js";

const file = (text: string, path = "a.md") => ({ id: "a", path, text });
const parse = async (text: string, path?: string) => directiveFormat.parse(file(text, path));
const xml = (inner: string) => `\`\`\`xml\n<directive name="a">\n${inner}\n</directive>\n\`\`\`\n`;

describe("inputs", () => {
  it.each([
    ["a list", "---\ninputs:\n  - {name: n, type: int, default: '3'}\n---\n"],
    ["a mapping", "---\ninputs:\n  n: {type: integer, default: 3}\n---\n"],
    [
      "a schema",
      "---\ninputs: {type: object, properties: {n: {type: integer, default: 3}}}\n---\n",
    ],
    ["JSON text", `---\ninputs: '[{"name": "n", "type": "integer", "default": 3}]'\n---\n`],
    [
      "a schema attribute",
      xml(`<inputs schema='{"properties": {"n": {"type": "integer", "default": 3}}}'/>`),
    ],
    [
      "an unclosed tag in capitals",
      xml("<Inputs><INPUT Name='n' type=integer default=3></Inputs>"),
    ],
  ])("are read from %s", async (_, text) => {
    expect((await parse(text))?.inputs).toMatchObject([{ name: "n", type: "integer", default: 3 }]);
  });

  it("may be given by a type or a description alone", async () => {
    expect(
      (await parse("---\ninputs:\n  n: number\n  bed: Which bed\n---\n"))?.inputs,
    ).toMatchObject([
      { name: "n", type: "number" },
      { name: "bed", type: "string", description: "Which bed" },
    ]);
  });

  it.each([
    ["a schema that is not JSON", "<inputs>\n<schema>{</schema></inputs>"],
    ["an input without a name", "<inputs>\n<input/></inputs>"],
    ["a section that is never closed", "<outputs/>\n<inputs>"],
  ])("name the line of %s", async (_, inner) => {
    await expect(parse(xml(inner))).rejects.toMatchObject({
      code: "invalid_item",
      details: { line: 4 },
    });
  });
});

describe("steps", () => {
  it.each([
    ["a numbered list", "1. Dig\n   1. Deep\n2) **Sow:** thinly\n```\n3. Code\n```"],
    ["numbered headings", "## Step 1: Dig\n1. Deep\n## Step 2 - Sow\n## Notes"],
    ["a section", "## Needs\n1. Spade\n## Steps\n### Dig\n### Sow\n## Notes"],
    ["phases", xml('<process><phase><step name="Dig"/></phase><step name="Sow"/></process>')],
    [
      "XML that speaks of tags",
      xml(
        '<process><step name="Dig">Use <path>, end with </directive></step><!-- <step name="no"/> --><step name="Sow"/></process>',
      ),
    ],
    [
      "markup in a value",
      xml(
        '<process><step name="Dig"><param value="<!-- a\n<step>"/></step><step name="Sow"><![CDATA[ <![CDATA[ opens ]]></step></process>',
      ),
    ],
  ])("are read from %s", async (_, text) => {
    expect((await parse(text))?.data.steps).toEqual(["Dig", "Sow"]);
  });
});

describe("XML", () => {
  it("gives way to the header field by field", async () => {
    const inner = "<metadata><description>X</description><tags><tag>b</tag></tags></metadata>";
    const parsed = await parse(`---\ndescription: H\ntags:\n---\n${xml(inner)}`);
    expect(parsed?.metadata).toMatchObject({ description: "H", tags: ["b"] });
  });

  it("is only an example in a skill, or in a sentence", async () => {
    expect((await parse(xml(""), "a/SKILL.md"))?.metadata.name).toBeUndefined();
    expect((await parse('Start with <directive name="b">.'))?.aliases).toEqual([]);
  });

  it("is refused when nested too deep", async () => {
    const deep = parse(xml("<a>".repeat(70) + "</a>".repeat(70)));
    await expect(deep).rejects.toMatchObject({ code: "too_large" });
  });

  it("loses a removed key, and leaves a new one to the header", async () => {
    const before = xml(
      "<metadata>\n  <category>c</category>\n  <tags><tag>a</tag></tags>\n</metadata>",
    );
    const metadata = { category: undefined, tags: ["a", "b"], title: "T" };
    expect(await directiveFormat.edit(file(before), { metadata })).toBe(
      `---\ntitle: T\n---\n\n${xml("<metadata>\n  <tags><tag>a</tag><tag>b</tag></tags>\n</metadata>")}`,
    );
  });
});
