import { isUtf8 } from "node:buffer";
import { storeError } from "./system.js";

type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";

interface Decoded {
  encoding: Encoding;
  /** With its byte order mark and line ends as they were. */
  raw: string;
}

const BOM = "\uFEFF";
const LINE_END = /\r\n?|\n/g;
// Bytes 0x80 to 0x9F. Some Node versions decode Windows-1252 as Latin-1, which lacks these.
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

const asBuffer = (bytes: Uint8Array): Buffer =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

function utf16Kind(bytes: Buffer): Encoding | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  if (!bytes.includes(0)) return undefined;
  // Without a mark, UTF-16 shows as a zero in one half of most pairs.
  const sample = bytes.subarray(0, 4096);
  const zeros = (half: number): number =>
    sample.filter((byte, at) => byte === 0 && at % 2 === half).length / (sample.length / 2);
  if (zeros(1) > 0.3 && zeros(0) < 0.05) return "utf-16le";
  return zeros(0) > 0.3 && zeros(1) < 0.05 ? "utf-16be" : undefined;
}

function decodeUtf16(bytes: Buffer, encoding: Encoding): string {
  if (bytes.length % 2) throw storeError("EENCODING", "it starts as UTF-16 but does not end so");
  return (encoding === "utf-16be" ? Buffer.from(bytes).swap16() : bytes).toString("utf16le");
}

function decodeWindows1252(bytes: Buffer): string {
  const latin1 = bytes.toString("latin1");
  const runs = latin1.match(/[\x80-\xff]+/g) ?? [];
  const length = (list: string[]): number => list.reduce((sum, run) => sum + run.length, 0);
  // Western text has accents among plain letters; other alphabets have long runs of high bytes.
  if (length(runs.filter((run) => run.length > 3)) > length(runs) / 2) {
    throw storeError("EENCODING", "it is in an old encoding other than Windows-1252");
  }
  if (runs.some((run) => isUtf8(Buffer.from(run, "latin1")))) {
    const line = latin1.split("\n").findIndex((text) => !isUtf8(Buffer.from(text, "latin1"))) + 1;
    throw storeError("EENCODING", `it is UTF-8 in parts, but line ${line} is in another encoding`);
  }
  return latin1.replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80));
}

function decode(bytes: Buffer): Decoded {
  const wide = utf16Kind(bytes);
  const raw = wide && decodeUtf16(bytes, wide);
  if (raw === undefined ? bytes.includes(0) : raw.includes("\0")) {
    throw storeError("EENCODING", "it holds zero bytes, so it is binary or UTF-32, not text");
  }
  if (wide && raw !== undefined) return { encoding: wide, raw };
  return isUtf8(bytes)
    ? { encoding: "utf-8", raw: bytes.toString("utf8") }
    : { encoding: "windows-1252", raw: decodeWindows1252(bytes) };
}

function encode({ encoding, raw }: Decoded): Buffer {
  if (encoding === "utf-16le") return Buffer.from(raw, "utf16le");
  if (encoding === "utf-16be") return Buffer.from(raw, "utf16le").swap16();
  if (encoding === "windows-1252") {
    const narrow = raw.replace(/[\u0100-\uffff]/g, (char) =>
      String.fromCharCode(0x80 + WINDOWS_1252.indexOf(char)),
    );
    const bytes = Buffer.from(narrow, "latin1");
    // Text that this encoding cannot hold turns the file into UTF-8, so that nothing is lost.
    if (readsAs(bytes, raw)) return bytes;
  }
  return Buffer.from(raw, "utf8");
}

function readsAs(bytes: Buffer, raw: string): boolean {
  try {
    return decode(bytes).raw === raw;
  } catch {
    return false;
  }
}

export const normalizeLineEnds = (text: string): string =>
  text.includes("\r") ? text.replace(LINE_END, "\n") : text;

/** Reads UTF-8, UTF-16 or Windows-1252 as text without a byte order mark, its lines ending in LF. */
export function decodeText(bytes: Uint8Array): string {
  const { raw } = decode(asBuffer(bytes));
  return normalizeLineEnds(raw.startsWith(BOM) ? raw.slice(1) : raw);
}

/** Gives each line that `raw` already had its old end, and each new line the most common one. */
function withLineEndsOf(raw: string, text: string): string {
  if (!raw.includes("\r")) return text;
  const ends = raw.match(LINE_END) ?? [];
  const counts = new Map<string, number>();
  for (const end of ends) counts.set(end, (counts.get(end) ?? 0) + 1);
  const usual = [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "\n";
  if (counts.size === 1) return text.replaceAll("\n", usual);

  const oldLines = raw.split(LINE_END);
  const endsByLine = new Map<string | undefined, string[]>();
  for (let at = ends.length - 1; at >= 0; at--) {
    const stack = endsByLine.get(oldLines[at]) ?? [];
    stack.push(ends[at] ?? usual);
    endsByLine.set(oldLines[at], stack);
  }
  let previous = "";
  return text.replace(/([^\n]*)\n|[^\n]+$/g, (whole, line?: string) => {
    if (line === undefined) return whole;
    const end = endsByLine.get(line)?.pop() ?? usual;
    // A lone CR followed by an empty line's LF would read as one line end.
    previous = previous === "\r" && line === "" && end === "\n" ? "\r\n" : end;
    return line + previous;
  });
}

/** Encodes `text` as `original` was: the same encoding, byte order mark and line ends. */
export function rewriteText(original: Uint8Array, text: string): Buffer {
  const { encoding, raw } = decode(asBuffer(original));
  const mark = raw.startsWith(BOM) ? BOM : "";
  const body = withLineEndsOf(raw.slice(mark.length), normalizeLineEnds(text));
  return encode({ encoding, raw: mark + body });
}
