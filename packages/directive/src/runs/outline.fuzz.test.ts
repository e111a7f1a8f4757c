import fc from "fast-check";
import { expect, it } from "vitest";
import { fuzzing, textOf } from "../../../../test/fuzzing.js";
import { directiveFormat } from "../format.js";
import { outlineOf } from "./outline.js";

const PROSE = [
  "\n",
  "\n",
  "\n\n",
  "1. ",
  "2) ",
  "- ",
  "  ",
  "# ",
  "## ",
  "Step 1: ",
  "Steps",
  "**",
  "```",
  "é",
  "w",
];
const XML = [
  '<step name="s">',
  "</step>",
  "<step/>",
  "<![CDATA[",
  "]]>",
  "<!--",
  "-->",
  "\n",
  "é",
  "w",
];
const body = fc.oneof(
  textOf(PROSE, 30),
  textOf(XML).map((steps) => `<directive name="a"><process>${steps}</process></directive>`),
);

it("gives every word of a directive once and in order, wherever its steps begin", async () => {
  const words = (text: string) => text.replace(/<\/\w+>|[^é\w]/g, "");
  await fc.assert(
    fc.asyncProperty(body, fc.constantFrom("a.md", "SKILL.md"), async (text, path) => {
      const item = await directiveFormat.parse({ id: "a", path, text }).catch((error) => {
        expect(error.details.line).toBeGreaterThan(0);
      });
      if (!item?.data.steps.length) return;
      const { intro, steps, after } = outlineOf(item);
      expect(words([intro, ...steps.map(({ content }) => content), after].join("\n"))).toBe(
        words(item.content),
      );
    }),
    fuzzing(500),
  );
});
