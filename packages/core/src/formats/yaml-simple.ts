import { type Fields, PROSE_KEYS, TEXT_KEYS } from "./fields.js";
import { flowItems } from "./yaml-outline.js";

const ENTRY = /^([A-Za-z_][\w-]{0,100}):(?: +|$)/;
const ITEM = /^ *- +/;
const UNUSUAL = /[^\n -~\u00a1-\u2027\u202a-\ufefe\uff00-\ufffd]/;
const QUOTED = /^(?:"[^"\\]*"|'[^']*')$/;
const PLAIN = /^[\w\u00a1-\uffff][^#]*$/;
const WORDS = new Map<string, unknown>([
  ["true", true],
  ["false", false],
]);

/** Nothing for a value that only the full parser can be trusted with. */
function scalar(raw: string, isText: boolean): unknown {
  if (QUOTED.test(raw)) return raw.slice(1, -1);
  if (!PLAIN.test(raw) || /:(?: |$)| $|^null$/i.test(raw)) return undefined;
  if (isText) return raw;
  if (/^(?:0|[1-9]\d{0,14})$/.test(raw)) return Number(raw);
  return /^(?:true|false)$|^0[xo]/i.test(raw) || !Number.isNaN(Number(raw)) ? WORDS.get(raw) : raw;
}

function inlineValue(key: string, raw: string): unknown {
  const items = PROSE_KEYS.has(key) ? undefined : flowItems(raw);
  if (!items) return scalar(raw, TEXT_KEYS.has(key));
  const values = items.map((item) => scalar(item, TEXT_KEYS.has(key)));
  return values.includes(undefined) ? undefined : values;
}

/**
 * Reads the flat keys, scalars and lists that nearly every header consists of, many times faster
 * than the `yaml` package and without loading it. Gives up on anything else.
 */
export function readSimple(text: string): Fields | undefined {
  if (UNUSUAL.test(text)) return undefined;
  const fields: Fields = {};
  let list: { key: string; items: unknown[]; indent?: number } | undefined;
  for (const line of text.split("\n")) {
    if (line === "" || line.startsWith("#")) continue;
    const entry = ENTRY.exec(line);
    if (entry) {
      const key = (entry[1] ?? "").toLowerCase();
      const raw = line.slice(entry[0].length);
      const value = raw === "" ? null : inlineValue(key, raw);
      if (value === undefined || key in fields) return undefined;
      fields[key] = value;
      list = raw === "" ? { key, items: [] } : undefined;
      continue;
    }
    const dash = ITEM.exec(line)?.[0];
    if (!list || !dash) return undefined;
    list.indent ??= dash.indexOf("-");
    const value = scalar(line.slice(dash.length), TEXT_KEYS.has(list.key));
    if (value === undefined || dash.indexOf("-") !== list.indent) return undefined;
    list.items.push(value);
    fields[list.key] = list.items;
  }
  return fields;
}
