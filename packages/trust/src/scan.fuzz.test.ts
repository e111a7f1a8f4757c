import fc from "fast-check";
import { expect, it } from "vitest";
import { fuzzing } from "../../../test/fuzzing.js";
import { scanFiles } from "./scan.js";

const PIECES = [
  ...["<!--", "-->", "---\n", "# ", "/*", "\n", " ", "(", ")", "|", "=", '"', "\\", "\\u", "200b"],
  ...["curl ", "sh", "exec(", "x", "os.environ", "\u200b", "\u202e", "\u{e0041}", "🏴", "שלום"],
];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 40 }).map((parts) => parts.join(""));
const path = fc.constantFrom("a.md", "a.py", "a.yaml");

it("finds tag characters on their line, whatever stands around them", async () => {
  await fc.assert(
    fc.asyncProperty(path, text, text, async (file, before, after) => {
      const bytes = Buffer.from(`${before}x\u{e0068}\u{e0069}${after}`);
      const findings = await scanFiles([{ path: file, bytes }]);
      const line = before.split("\n").length;
      expect(findings).toContainEqual(expect.objectContaining({ kind: "invisible_text", line }));
      for (const { excerpt } of findings) expect(excerpt).not.toMatch(/\p{Cf}/u);
    }),
    fuzzing(),
  );
});
