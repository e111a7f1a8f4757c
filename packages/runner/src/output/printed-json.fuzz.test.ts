import fc from "fast-check";
import { expect, it } from "vitest";
import { fuzzing } from "../../../../test/fuzzing.js";
import { printedJson } from "./printed-json.js";

it("reads a string with millions of escapes", () => {
  const text = "\n".repeat(4_000_000);
  expect(printedJson(JSON.stringify([text]))).toEqual([text]);
});

it("finds the JSON that ends an output, whatever its strings hold", () => {
  const text = fc.string({
    unit: fc.constantFrom("NaN", "Infinity", "9".repeat(20), ...'"\\\n{[ '),
  });
  const value = fc.dictionary(text, fc.oneof(text, fc.integer(), fc.array(text)));
  const property = fc.property(value, fc.boolean(), fc.nat(2), (object, logs, indent) => {
    const printed = `${logs ? "[info] working\n" : ""}${JSON.stringify(object, null, indent)}\n`;
    expect(printedJson(printed)).toEqual(object);
  });
  fc.assert(property, fuzzing());
});
