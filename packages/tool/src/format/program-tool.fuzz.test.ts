import { isKiwiError } from "@kiwi/core/plugin";
import fc from "fast-check";
import { expect, it } from "vitest";
import { fuzzing } from "../../../../test/fuzzing.js";
import { programTool } from "./program-tool.js";

const PIECES = [
  "# ",
  "// ",
  " * ",
  "/**",
  "*/",
  "\n",
  "\n",
  "const ",
  "__version__",
  "__description__",
  "CONFIG_SCHEMA",
  "@version ",
  "Description: ",
  " = ",
  "=",
  '"',
  "'",
  "[",
  "]",
  "{",
  "}",
  "\\",
  ";",
  "a",
  "#!/bin/sh\n",
];
const text = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 30 })
  .map((pieces) => pieces.join(""));
const language = fc.constantFrom("javascript" as const, "shell" as const);

it("reads any header or says what is wrong with it, and reads back what it sets", async () => {
  const description = fc.oneof(text, fc.string({ unit: "binary" }));
  await fc.assert(
    fc.asyncProperty(language, text, description, async (language, text, description) => {
      const format = programTool(language);
      const file = { id: "a", path: "a", text };
      try {
        await format.parse(file);
      } catch (error) {
        return isKiwiError(error);
      }
      let edited: string;
      try {
        edited = await format.edit(file, { metadata: { description } });
      } catch (error) {
        // An assignment that becomes a comment can bring an unreadable label into the header.
        return (
          language === "shell" && /Description: |@version/.test(text) && error.details.line > 1
        );
      }
      expect((await format.parse({ ...file, text: edited }))?.metadata.description).toBe(
        description,
      );
      return true;
    }),
    { ...fuzzing(), examples: [["shell", "__description__=a\n# Description: b", "$"]] },
  );
});
