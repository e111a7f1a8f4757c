import { handlerConformance } from "@kiwi/core/testing";
import { describe, expect, it } from "vitest";
import { multiContext } from "./index.js";

describe.each([
  { type: "document", sample: { content: "Descale the kettle with vinegar." } },
  { type: "context", sample: { description: "Manuals for the kettle" } },
])("the $type handler", ({ type, sample }) => {
  const cases = handlerConformance({
    handlers: () => multiContext(),
    type,
    sample,
    word: "kettle",
  });
  for (const { name, run } of cases) it(name, run);
});

it("names a setting that is no regular expression", () => {
  expect(() => multiContext({ context_name_pattern: "[a-" })).toThrow(/context_name_pattern/);
});
