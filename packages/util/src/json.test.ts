import fc from "fast-check";
import { expect, it } from "vitest";
import { BIG, jsonValue, written } from "../../../test/helpers/json-values.js";
import {
  fitText,
  fromJsonWithDigits,
  jsonLength,
  parseWithBigInts,
  quoteLongNumbers,
  toJson,
} from "./json.js";

it("reads and writes any JSON value with every digit", () => {
  const holds = (value: unknown): void => {
    const text = written(value);
    expect(toJson(parseWithBigInts(text))).toBe(text);
    expect(JSON.stringify(fromJsonWithDigits(text))).toBe(written(value, false));
  };
  fc.assert(fc.property(jsonValue, holds), { seed: 14, numRuns: 500 });
});

it.each([
  ["9007199254740991", 9007199254740991],
  ["-9007199254740992", "-9007199254740992"],
  ["0.30000000000000004", 0.30000000000000004],
  ["0.10000000000000001", 0.1],
  ["1.500000000000000000", 1.5],
  ["0.0000000000000000", 0],
  ["1e300", 1e300],
  ["12345678901234567890.25", "12345678901234567890.25"],
  ["0.1234567890123456789", "0.1234567890123456789"],
  ["1e999", "1e999"],
  ["1e-999", "1e-999"],
])("gives %s in a reply as %j", (text, value) => {
  expect(fromJsonWithDigits(text)).toBe(value);
});

it.each([`{${BIG}: 1}`, `0${BIG}`, `/messages?session=${BIG}`])("makes no JSON of %s", (text) => {
  expect(quoteLongNumbers(text)).toBe(text);
});

it("cuts a text to the longest start whose JSON fits, between whole characters", () => {
  const characters = fc.array(fc.constantFrom("a", "u", '"', "\\", "\n", "\u0001", "🥝"));
  const holds = (all: string[], room: number): void => {
    const starts = all.map((_, at) => all.slice(0, at + 1).join(""));
    const longest = starts.findLast((start) => jsonLength(start) <= room) ?? "";
    expect(fitText(all.join(""), room)).toBe(longest);
  };
  const room = fc.integer({ min: -4, max: 80 }).map((halves) => halves / 2);
  fc.assert(fc.property(characters, room, holds), { seed: 14, numRuns: 1000 });
});
