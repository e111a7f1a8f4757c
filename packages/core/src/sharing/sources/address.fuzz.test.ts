import fc from "fast-check";
import { expect, it } from "vitest";
import { fuzzing, textOf } from "../../../../../test/fuzzing.js";
import { parseAddress } from "./address.js";

const rest = textOf(
  [..."/\\#?:@.- %\né", "..", "acme", "kit", ".git", "/tree/", "%2e", "ext::", "example.com"],
  10,
);
const start = fc.constantFrom("", "https://", "ssh://", "git@", "file://", "github:", "./");

it("reads any source or refuses it, and never gives git an option or a folder outside", () => {
  fc.assert(
    fc.property(start, rest, (scheme, text) => {
      try {
        const { url, folder } = parseAddress(scheme + text, "/base");
        expect(url).not.toMatch(/^(?:-|ext::)/);
        expect(folder.split("/")).not.toContain("..");
      } catch (error) {
        expect(error).toMatchObject({ code: "invalid_argument" });
      }
    }),
    fuzzing(500),
  );
});

it("shows no password of an address", () => {
  fc.assert(
    fc.property(
      fc.constantFrom("https", "ssh"),
      textOf([..."@:%.-é"], 3),
      rest,
      (scheme, signs, path) => {
        let shown: string;
        try {
          const { from, repository } = parseAddress(
            `${scheme}://me:${signs}madeup@example.com/${path}`,
          );
          shown = from + repository;
        } catch (error) {
          shown = error.message;
        }
        expect(shown).not.toContain("madeup");
      },
    ),
    fuzzing(500),
  );
});
