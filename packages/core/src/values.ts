export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The value that `text` is the JSON of, or nothing. */
export function fromJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A scalar as trimmed text; nothing for an empty one or for anything else. */
export function toText(value: unknown): string | undefined {
  if (value === null || value === undefined || typeof value === "object") return undefined;
  return String(value).trim() || undefined;
}

/** The distinct texts in a list, in the JSON of one, or in comma-separated text. */
export function toList(value: unknown): string[] {
  let list = value;
  if (typeof value === "string") {
    const parsed = value.trimStart().startsWith("[") ? fromJson(value) : undefined;
    list = parsed ?? value.split(",");
  }
  const texts = (Array.isArray(list) ? list : [list]).map(toText);
  return [...new Set(texts.filter((text) => text !== undefined))];
}

/** The form in which two names are the same whatever their case and Unicode form. */
export const folded = (name: string): string => name.normalize("NFC").toLowerCase();

export const compareText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

/** The first `length` units of `text`, without half of a surrogate pair. */
export function startOf(text: string, length: number): string {
  const start = text.slice(0, Math.max(0, length));
  return start.length < text.length ? start.replace(/[\ud800-\udbff]$/, "") : start;
}

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${startOf(text, length - 1)}…` : text;

/** A caller's value, short enough for a message. */
export function quoted(value: unknown): string {
  try {
    return shorten(String(JSON.stringify(value)), 160);
  } catch {
    return "a value that has no JSON form";
  }
}

/** A wrong value, for a message. One that is or was meant as a structure may hold a secret. */
export function described(value: unknown, wanted?: string): string {
  if (Array.isArray(value)) return "a list";
  if (isRecord(value)) return "an object";
  return typeof value === "string" && (/[{[]/.test(value) || wanted?.endsWith("object"))
    ? "text that is not such JSON"
    : quoted(value);
}

export const withoutUndefined = <T extends object>(record: T): Partial<T> =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as T;
