// JSON whose numbers keep every digit. On Node 20, `JSON.parse` rounds before a reviver sees them,
// and `JSON.stringify` cannot write a bigint, so such numbers pass through both as marked text.
import { attempt } from "./errors.js";
import { truncate } from "./text.js";

/** Most texts have no number that a double could fail to hold, and need no closer look. */
const LONG_NUMBER = /\d[\d.]{15}|\d[eE][-+]?\d{3}/;
const TOKEN = /\\.|"|-?\d[\d.eE+-]*/gs;
/** Python reads no longer integer, and the time for a bigint grows faster than its length. */
const INTEGER = /^-?[1-9]\d{15,4000}$/;

let ownMark: string | undefined;
/** No text from outside can hold it. */
const mark = (): string => (ownMark ??= crypto.randomUUID());

/** Whether this is the text of an integer beyond 2^53. */
export const isBigInteger = (value: unknown): value is string =>
  typeof value === "string" && INTEGER.test(value) && !Number.isSafeInteger(Number(value));

const significantDigits = (number: string): string =>
  /[1-9](?:\d*[1-9])?/.exec(number.replace(/[eE].*|\./g, ""))?.[0] ?? "";

function losesDigits(number: string): boolean {
  const value = Number(number);
  if (/^-?\d+$/.test(number)) return !Number.isSafeInteger(value);
  const digits = significantDigits(number);
  if (digits === significantDigits(String(value))) return false;
  // C prints 0.1 as 0.10000000000000001, which is that very double.
  return digits.length > 100 || digits !== significantDigits(value.toPrecision(digits.length));
}

function replaceNumbers(json: string, replace: (number: string) => string): string {
  let inText = false;
  return json.replace(TOKEN, (token) => {
    if (token === '"') inText = !inText;
    return inText || token === '"' ? token : replace(token);
  });
}

/** JSON with quotes around each number that would lose a digit. Any other text stays as it is. */
export function quoteLongNumbers(text: string): string {
  if (!LONG_NUMBER.test(text) || attempt(() => JSON.parse(text)) === undefined) return text;
  return replaceNumbers(text, (number) => (losesDigits(number) ? `"${number}"` : number));
}

/** The value of JSON text for a reply, where a number that would lose a digit is text; or nothing. */
export const fromJsonWithDigits = (text: string): unknown =>
  attempt(() => JSON.parse(quoteLongNumbers(text)));

/** `JSON.parse`, where an integer beyond 2^53 is a bigint. */
export function parseWithBigInts(text: string): unknown {
  const rounded = JSON.parse(text);
  if (!LONG_NUMBER.test(text)) return rounded;
  const marked = replaceNumbers(text, (number) => {
    if (isBigInteger(number)) return `"${mark()}${number}"`;
    return Number.isFinite(Number(number)) ? number : `"${number}"`;
  });
  if (marked === text) return rounded;
  return JSON.parse(marked, (_, value) =>
    typeof value === "string" && value.startsWith(mark())
      ? BigInt(value.slice(mark().length))
      : value,
  );
}

/** A JSON value with each bigint changed. Whatever holds none is not copied. */
function mapBigInts(value: unknown, change: (integer: bigint) => string): unknown {
  if (typeof value === "bigint") return change(value);
  if (typeof value !== "object" || value === null) return value;
  const items = Object.values(value);
  const changed = items.map((item) => mapBigInts(item, change));
  if (changed.every((item, at) => Object.is(item, items[at]))) return value;
  if (Array.isArray(value)) return changed;
  return Object.fromEntries(Object.keys(value).map((key, at) => [key, changed[at]]));
}

/** A JSON value as a reply has it: with the digits of each bigint as text. */
export const withBigIntsAsText = <T>(value: T): T => mapBigInts(value, String) as T;

/** For a value that other code will pass to `JSON.stringify`; `unmarkBigInts` then mends the text. */
export const markBigInts = <T>(value: T): T =>
  mapBigInts(value, (integer) => `${mark()}${integer}`) as T;

export const unmarkBigInts = (json: string): string =>
  ownMark ? json.replace(new RegExp(`"${ownMark}(-?\\d+)"`, "g"), "$1") : json;

/** `JSON.stringify`, where a bigint is a bare number. */
export function toJson(value: unknown): string {
  const marked = markBigInts(value);
  return marked === value ? JSON.stringify(value) : unmarkBigInts(JSON.stringify(marked));
}

export const jsonLength = (value: unknown): number => JSON.stringify(value)?.length ?? 0;

/** The longest start of `text` whose JSON has at most `room` characters. */
export function fitText(text: string, room: number): string {
  const start = truncate(text, room - 2);
  const json = JSON.stringify(start);
  if (json.length <= room) return start;
  // A cut within an escape does not parse, so this steps back five characters at most.
  for (let end = room - 1; end > 1; end--) {
    const kept: string | undefined = attempt(() => JSON.parse(`${json.slice(0, end)}"`));
    if (kept !== undefined) return truncate(text, kept.length);
  }
  return "";
}
