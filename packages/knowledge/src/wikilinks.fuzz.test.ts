import fc from "fast-check";
import { expect, it } from "vitest";
import { fuzzing } from "../../../test/fuzzing.js";
import { renameWikilinks, wikilinks } from "./wikilinks.js";

const PIECES = ["[[", "]]", "[[a]]", "a", "b", "|", "#", "/", ".md", "`", "```", "\n", " ", "\\"];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 25 }).map((parts) => parts.join(""));

it("renames every link to a note and nothing else", () => {
  fc.assert(
    fc.property(text, (before) => {
      const rename = (id: string) => (id === "a" ? "new" : id);
      const after = renameWikilinks(before, rename);
      expect(wikilinks(after).map(({ id }) => id)).toEqual(
        wikilinks(before).map(({ id }) => rename(id)),
      );
      expect(after.replaceAll("new", "a")).toBe(before);
    }),
    { ...fuzzing(1000), examples: [["[[a```[[```a]]"]] },
  );
});
