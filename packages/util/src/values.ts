import { attempt } from "./errors.js";
import { toJson } from "./json.js";

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The value that `text` is the JSON of, or nothing. */
export const fromJson = (text: string): unknown => attempt(() => JSON.parse(text));

/** Text as it is, and any other value as its JSON. */
export const stringify = (value: unknown): string =>
  typeof value === "string" ? value : toJson(value);

export const withoutUndefined = <T extends object>(record: T): Partial<T> =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as T;

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(item);
  }
  return groups;
}

/** Whether a flag is set, as people and models write that. */
export const isTrue = (value: unknown): boolean =>
  value === true || (typeof value === "string" && /^\s*(?:true|yes)\s*$/i.test(value));
