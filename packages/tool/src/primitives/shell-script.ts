import { asText, type Part } from "../template.js";

const VALUE = "\0";

/** What changes the quoting of the text after it, and the places of the values. */
const BARE = /\\[^\0]|(?<!\S)#.*|(?<!<)<<-?[ \t]*([A-Za-z_]\w*)|'[^']*'|["()\0]/g;
const QUOTED = /\\[^\0]|\$\(|["\0]/g;

/** Keeps values out of a shell's script: each goes into a variable, to which the script refers. */
export function shellScript(parts: Part[], variables: Record<string, string>): string {
  const values = parts.filter((part) => typeof part !== "string");
  const script = parts.map((part) => (typeof part === "string" ? part : VALUE)).join("");
  let count = 0;
  const referring = (text: string, quote: string): string =>
    text.replaceAll(VALUE, () => {
      const name = `KIWI_VALUE_${count}`;
      variables[name] = asText(values[count++]?.value);
      // This form is one word with no quotes added, inside double quotes, outside, and in a here-document.
      return `${quote}\${${name}+"$${name}"}${quote}`;
    });

  const open: string[] = [];
  let written = "";
  for (let at = 0; ; ) {
    const tokens = open.at(-1) === '"' ? QUOTED : BARE;
    tokens.lastIndex = at;
    const match = tokens.exec(script);
    if (!match) return written + script.slice(at);
    const [token, endWord] = match;
    if (token === ")" || (token === '"' && tokens === QUOTED)) open.pop();
    else if (['"', "(", "$("].includes(token)) open.push(token);
    const end = endWord ? hereDocumentEnd(script, tokens.lastIndex, endWord) : tokens.lastIndex;
    written += referring(script.slice(at, end), token.startsWith("'") ? "'" : "");
    at = end;
  }
}

function hereDocumentEnd(script: string, from: number, word: string): number {
  const lastLine = new RegExp(`^\\t*${word}$`, "gm");
  lastLine.lastIndex = from;
  return lastLine.test(script) ? lastLine.lastIndex : from;
}
