import { fromJsonWithDigits } from "@kiwi/util";

// Escapes and quotes show where the strings are. A pattern for a whole one would overflow the stack.
const TOKEN = /\\.|["[\]{}]|NaN|-?Infinity/gs;
// Deeper values would overflow the stack of whoever writes them out again.
const MAX_DEPTH = 1_000;

/** The value of JSON text, or nothing. NaN becomes null, and a number too long for a double its digits. */
export function parseJson(text: string): unknown {
  let [inText, depth, from, strict] = [false, 0, 0, ""];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === '"') inText = !inText;
    else if (inText) continue;
    else if (token === "[" || token === "{") depth++;
    else if (token === "]" || token === "}") depth--;
    else if (token[0] !== "\\") {
      // Python's `json` writes these, and JavaScript would refuse them.
      strict += text.slice(from, index) + (token === "NaN" ? "null" : `"${token}"`);
      from = index + token.length;
    }
    if (depth > MAX_DEPTH) return undefined;
  }
  return fromJsonWithDigits(strict + text.slice(from));
}

/** What a program printed as JSON: all of its output, or the object or list that ends it. */
export function printedJson(stdout: string): unknown {
  const whole = parseJson(stdout);
  if (whole !== undefined) return whole;
  const last = Math.max(stdout.lastIndexOf("\n{"), stdout.lastIndexOf("\n["));
  // Of several such lines in a row, as in JSON Lines, the last is not the whole.
  const previous = stdout.slice(stdout.lastIndexOf("\n", last - 1) + 1, last);
  if (last < 0 || (/^[{[]/.test(previous) && parseJson(previous) !== undefined)) return undefined;
  return parseJson(stdout.slice(last));
}
