import { isKiwiError } from "@kiwi/core/plugin";
import fc from "fast-check";
import { expect, it } from "vitest";
import { fuzzing } from "../../../test/fuzzing.js";
import { directiveFormat } from "./format.js";

const PIECES = [
  ...[
    "<directive>",
    "</directive>",
    "<metadata>",
    "</metadata>",
    "<inputs>",
    "</inputs>",
    "<schema>",
  ],
  ...[
    '<input name="a"',
    "<step ",
    "</step>",
    "<process>",
    "</process>",
    "<![CDATA[",
    "]]>",
    "<!--",
  ],
  ...["-->", "<", ">", "/>", "&", "&#x41;", '"', "'", "=", "\n", " ", "x", "```", "1. "],
];
const noise = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 25 })
  .map((parts) => parts.join(""));
const file = (text: string) => ({ id: "a", path: "a.md", text });

it("reads any text or refuses it with a line", async () => {
  await fc.assert(
    fc.asyncProperty(noise, async (text) => {
      try {
        expect(text).toContain((await directiveFormat.parse(file(text)))?.content);
      } catch (error) {
        expect(isKiwiError(error) && error.details.line).toBeGreaterThan(0);
      }
    }),
    fuzzing(1000),
  );
});

it("reads back any version and description that it writes into XML", async () => {
  const word = noise.map((text) => `a${text.replace(/\s+/g, " ")}z`);
  const steps = '<process><step name="s"/></process></directive>\n';
  const text = `<directive version='1'><metadata><description>d</description></metadata>${steps}`;
  await fc.assert(
    fc.asyncProperty(word, word, async (version, description) => {
      const edited = await directiveFormat.edit(file(text), { metadata: { version, description } });
      expect(edited.startsWith("<directive") && edited.endsWith(steps)).toBe(true);
      const parsed = await directiveFormat.parse(file(edited));
      expect(parsed).toMatchObject({ metadata: { version, description }, data: { steps: ["s"] } });
    }),
    fuzzing(),
  );
});
