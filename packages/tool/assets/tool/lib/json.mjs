import { isUtf8 } from "node:buffer";

/** An integer beyond 2^53 is a BigInt, unless a number has the same digits, as for 10^20. */
export function parseParameters(json) {
  if (!/\d{16}/.test(json)) return JSON.parse(json);
  const mark = crypto.randomUUID();
  let inText = false;
  const marked = json.replace(/\\.|"|-?\d[\d.eE+-]*/gs, (token) => {
    if (token === '"') inText = !inText;
    const isRounded = !inText && /^-?\d+$/.test(token) && String(Number(token)) !== token;
    return isRounded ? `"${mark}${token}"` : token;
  });
  return JSON.parse(marked, (_, value) =>
    typeof value === "string" && value.startsWith(mark) ? BigInt(value.slice(mark.length)) : value,
  );
}

/** A form for what `JSON.stringify` would empty or refuse. */
function simplified(key, value) {
  // `value` is what a Buffer's own `toJSON` has made of it.
  if (this[key] instanceof Uint8Array) {
    const bytes = Buffer.from(this[key]);
    return isUtf8(bytes) ? bytes.toString() : { base64: bytes.toString("base64") };
  }
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set) return [...value];
  if (value instanceof Error || value === Infinity || value === -Infinity) return String(value);
  if (typeof value !== "bigint") return value;
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

export const toJson = (value) => JSON.stringify(value ?? null, simplified);
