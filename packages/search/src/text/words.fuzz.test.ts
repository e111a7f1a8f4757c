import fc from "fast-check";
import { expect, it } from "vitest";
import { fuzzing } from "../../../../test/fuzzing.js";
import { library } from "../../test/library.js";
import { searchTerms } from "./words.js";

const fragment = fc.oneof(
  fc.string({ unit: "binary", maxLength: 6 }),
  fc.string({ unit: "grapheme", maxLength: 6 }),
  fc.string({ maxLength: 12 }),
  fc.constantFrom(" ", "the", "getURL", "C++", "温度", "e\u0301", "\ud83c", "\0", "ﷺ", "ŀ", "!3"),
);
const text = fc.array(fragment, { maxLength: 12 }).map((parts) => parts.join(""));

it("finds any text that has terms by all of its own words, and never fails", async () => {
  const { put, search } = await library();
  const property = fc.asyncProperty(text, text, async (body, other) => {
    await put({ "-": body });
    await search(other);
    const { hits } = await search(body, { matchAll: true });
    if (searchTerms(body).length > 0) expect(hits).toHaveLength(1);
    for (const { score } of hits) expect(score > 0 && score <= 1).toBe(true);
  });
  await fc.assert(property, fuzzing(300));
});
