import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { fuzzing } from "../../../../test/fuzzing.js";
import { sandbox } from "../../test/helpers/sandbox.js";
import { readConfigFile } from "./config-file.js";
import { configSchema } from "./schema.js";

const KEYS = [
  ...Object.keys(configSchema.shape),
  "deny",
  "url",
  "mode",
  "nesting",
  "__proto__",
  "? [a]",
];
const VALUES = [
  "",
  "off",
  "3",
  "-1",
  "1e99",
  "[a, b]",
  "{a: 1}",
  "&x y",
  "*x",
  "!!set",
  "null",
  "'",
  "true",
];

const line = fc
  .tuple(
    fc.constantFrom("", "", "  ", "\t", "- "),
    fc.constantFrom(...KEYS),
    fc.oneof(fc.constantFrom(...VALUES), fc.string()),
  )
  .map(([indent, key, value]) => `${indent}${key}: ${value}`);

it("reads any config.yaml, or names the file and gives a hint", () => {
  const path = join(sandbox().userPath, "config.yaml");
  fc.assert(
    fc.property(fc.array(line, { maxLength: 4 }), (lines) => {
      writeFileSync(path, lines.join("\n"));
      try {
        expect(KEYS).toEqual(expect.arrayContaining(Object.keys(readConfigFile(path))));
      } catch (error) {
        expect(error).toMatchObject({
          code: "invalid_item",
          message: expect.stringContaining(path),
          hint: expect.any(String),
        });
      }
    }),
    fuzzing(),
  );
});
