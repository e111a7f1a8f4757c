import { describe, expect, it } from "vitest";
import { fileHash } from "./hash.js";
import { decodeStored } from "./stored-text.js";
import { decodeText, rewriteText } from "./text.js";

const TEXT = "title: Crème brûlée – 5 €\nsecond line\n";
const utf16be = (text) => Buffer.from(text, "utf16le").swap16();
const windows = (text) => Buffer.from(text.replace("–", "\x96").replace("€", "\x80"), "latin1");

const FORMS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a mark": (text) => Buffer.from(`\uFEFF${text}`),
  CRLF: (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  CR: (text) => Buffer.from(text.replaceAll("\n", "\r")),
  "UTF-16LE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "UTF-16BE": (text) => utf16be(`\uFEFF${text}`),
};

describe.each(Object.entries(FORMS))("a file in %s", (_name, encode) => {
  it("reads as a clean file does", () => expect(decodeText(encode(TEXT))).toBe(TEXT));

  it("keeps its form when it is rewritten", () => {
    expect(rewriteText(encode(TEXT), `${TEXT}olé\n`)).toEqual(encode(`${TEXT}olé\n`));
  });
});

it("reads a named encoding, unless a byte order mark names another", () => {
  expect(decodeText(windows(TEXT), "latin1")).toBe(TEXT);
  expect(decodeText(Buffer.from("938c8b9e", "hex"), "Shift_JIS")).toBe("東京");
  expect(decodeText(Buffer.from(`\uFEFF${TEXT}`), "latin1")).toBe(TEXT);
  expect(() => decodeText(Buffer.from("a"), "klingon")).toThrow(
    '"klingon", which Kiwi cannot read',
  );
});

describe("a file that declares its own encoding", () => {
  const declaredIn = (bytes) => /^coding: (\S+)/.exec(Buffer.from(bytes).toString())?.[1];
  const original = windows(`coding: cp1252\n${TEXT}`);

  it("is rewritten in what the new text declares", () => {
    const rewritten = (text) => rewriteText(original, text, declaredIn);

    expect(rewritten("coding: cp1252\n5 €")).toEqual(windows("coding: cp1252\n5 €"));
    expect(rewritten("coding: sjis\n東京").toString("hex")).toMatch(/0a938c8b9e$/);
    expect(rewritten("5 €")).toEqual(Buffer.from("5 €"));
  });

  it("is not given text that its encoding cannot hold", () => {
    expect(() => rewriteText(original, "coding: cp1252\n温度", declaredIn)).toThrow("cannot hold");
  });
});

it.each([
  ["Windows-1252", windows(TEXT)],
  ["UTF-16LE without a mark", Buffer.from(TEXT, "utf16le")],
  ["UTF-16BE without a mark", utf16be(TEXT)],
])("guesses %s only for what 0.1.0 stored", (_name, bytes) => {
  expect(decodeStored(bytes)).toBe(TEXT);
  expect(() => decodeText(bytes)).toThrow(/line 1 is not valid UTF-8|without a byte order mark/);
});

it("keeps each line's own end in a file that mixes them", () => {
  const rewritten = rewriteText(Buffer.from("a\r\nb\nc\r\n"), "a\nnew\nb\nc\n");
  expect(rewritten.toString()).toBe("a\r\nnew\r\nb\nc\r\n");
});

it.each([
  ["binary", Buffer.from([0x89, 0x50, 0, 0, 0, 0x0d, 1]), /binary/],
  ["UTF-32", Buffer.from([0xff, 0xfe, 0, 0, 0x61, 0, 0, 0]), /UTF-32/],
  ["Windows-1251", Buffer.from("\xe7\xe0\xec\xe5\xf2\xea\xe0 1", "latin1"), /line 1/],
  ["two encodings", Buffer.concat([Buffer.from("café\n"), windows("café\n")]), /line 2/],
])("names the cause rather than misread %s", (_name, bytes, cause) => {
  expect(() => decodeText(bytes)).toThrow(cause);
  expect(() => decodeStored(bytes)).toThrow(cause);
});

it("hashes text alike with CRLF and LF, but not binary files", () => {
  expect(fileHash(Buffer.from("a\r\nb"))).toBe(fileHash(Buffer.from("a\nb")));
  expect(fileHash(Buffer.from("\0\r\n"))).not.toBe(fileHash(Buffer.from("\0\n")));
});

it("keeps the end of a line that is changed into one that the file has already", () => {
  expect(String(rewriteText(Buffer.from("a\r\nb\nc\n"), "b\nb\nc\n"))).toBe("b\r\nb\nc\n");
});
