import fc from "fast-check";
import { expect, it } from "vitest";
import { fuzzing } from "../../../test/fuzzing.js";
import { buildRequest } from "./http/request.js";
import { fill, literal, type Scope } from "./template.js";

const PIECES = [
  "$",
  "{",
  "}",
  "a",
  "HOME",
  ":-",
  "{a}",
  "\\",
  '"',
  "/",
  "&",
  "=",
  "?",
  "#",
  "%",
  "é",
  " ",
];
const text = fc.array(fc.constantFrom(...PIECES)).map((pieces) => pieces.join(""));

const scope = (values: object): Scope => ({
  values: new Map(Object.entries(values)),
  declared: new Set(Object.keys(values)),
  variable: () => "variable",
  unset() {},
});

it("never expands what it has put in", () => {
  fc.assert(
    fc.property(text, (a) => fill(`<{a}|\${a}>`, scope({ a })) === `<${a}|${a}>`),
    fuzzing(),
  );
});

it("can write any text as a template", () => {
  fc.assert(
    fc.property(text, (written) => fill(literal(written), scope({})) === written),
    fuzzing(),
  );
});

it("delivers any value whole in a path, a query and JSON that was written as text", () => {
  const config = {
    method: "POST",
    url: "http://host.invalid/x-{a}/y?q={a}",
    body: '{"in": "\\"{a}", "out": {a}}',
  };
  fc.assert(
    fc.property(fc.oneof(text, fc.string({ unit: "grapheme" })), (a) => {
      const request = buildRequest(config, scope({ a }));
      const { pathname, searchParams } = new URL(request.url);

      expect(pathname.split("/").map(decodeURIComponent)).toEqual(["", `x-${a}`, "y"]);
      expect([...searchParams]).toEqual([["q", a]]);
      expect(JSON.parse(request.body ?? "")).toEqual({ in: `"${a}`, out: a });
    }),
    fuzzing(),
  );
});
