// Web pages, word processors and input methods put look-alikes where YAML wants a space, a colon or
// a quote. A parser takes those for text, and then fails or reads something else than was meant.

const LOOK_ALIKE = /[\u00a0\u2000-\u200a\u202f\u205f\u3000：“”„‘’]/;
const LEAD = /^[\t\p{Zs}]*(?:-(?:[\t\p{Zs}]+|$))*/u;
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'`;
const CURLY = `[“„”][^“„”]*[”“]|[“„][^“„”"]*"|"[^“„”"]*”(?!.*")|‘[^‘]*?’`;
const KEY = new RegExp(
  String.raw`^(${QUOTED}|${CURLY}|[\p{L}\p{N}_$./][^:]{0,200}?)\s{0,9}:(?=\s|$)`,
  "u",
);
const FULL_WIDTH_KEY = /^([\p{L}_][\p{L}\p{N}_-]{0,200}) ?：/u;
const QUOTED_VALUE = new RegExp(String.raw`^(${QUOTED}|${CURLY})(\s+#.*)?$`);
/** An item or key within brackets, with the punctuation before it. */
const FLOW_ITEM = new RegExp(String.raw`([[{,]|:(?=\s))(\s*)(${QUOTED}|${CURLY})?`, "g");
/** Opens a value in whose further lines a leading space can be text: a block, or an open quote. */
const KEEPS_SPACES = new RegExp(String.raw`^\s*(?:[&!]\S*\s+)*(?:[|>]|(?!${QUOTED})["'])`);
/** Longer lines are data, which nobody typed. */
const MAX_LINE = 4000;

/** Whether a text holds one of the look-alikes, and so must be quoted to be read back as it is. */
export const hasLookAlike = (text: string): boolean => LOOK_ALIKE.test(text);

const plainSpaces = (text: string): string => text.replace(/\p{Zs}/gu, " ");

const indentOf = (line: string): number => line.search(/\S|$/);

function plainQuotes(text: string): string {
  if (!/^[“„”‘]|^".*”$/.test(text)) return text;
  const inner = text.slice(1, -1);
  if (text.startsWith("‘")) return `'${inner.replaceAll("'", "''")}'`;
  return /^(?:[^"\\]|\\["\\nt])*$/.test(inner) ? `"${inner}"` : JSON.stringify(inner);
}

function mendValue(text: string, isProse: boolean): string {
  const value = text.trim();
  const before = plainSpaces(text.slice(0, indentOf(text)));
  const after = value && text.slice(before.length + value.length);
  const [, quoted, comment = ""] = QUOTED_VALUE.exec(value) ?? [];
  if (quoted) return before + plainQuotes(quoted) + plainSpaces(comment + after);
  // The quote goes on in the next line.
  if (/^["']/.test(value)) return before + value + after;
  const mended =
    /^[[{]/.test(value) && !isProse
      ? value.replace(
          FLOW_ITEM,
          (_, mark, gap, item = "") => mark + plainSpaces(gap) + plainQuotes(item),
        )
      : value;
  return before + mended.replace(/\p{Zs}(?=# [^"']*$)/u, " ") + plainSpaces(after);
}

/** A key whose value is being read, or a list item, which has no key. */
interface Parent {
  indent: number;
  key?: string;
}

/**
 * Puts plain spaces, colons and quotes where their look-alikes stand for YAML's own. Those within
 * a value stay, and so does every line's number. The values of `proseKeys` are sentences.
 */
export function mendYaml(text: string, proseKeys: string[] = []): string {
  if (!hasLookAlike(text)) return text;
  const parents: Parent[] = [];
  /** A value that may go on below, and the column at which its text starts there. */
  let value: { indent: number; inner?: number } | undefined;
  const isProse = (parent?: Parent): boolean =>
    proseKeys.includes(parent?.key?.toLowerCase() ?? "");

  function mendLine(line: string, next: string): string {
    const indent = indentOf(line);
    if (value && (indent > value.indent || indent === line.length)) {
      if (indent < line.length) {
        const spaces = line.search(/[^ ]/);
        value.inner ??= spaces > value.indent ? spaces : indent;
      }
      const cut = Math.min(indent, value.inner ?? indent);
      return plainSpaces(line.slice(0, cut)) + line.slice(cut);
    }
    value = undefined;
    const lead = plainSpaces(LEAD.exec(line)?.[0] ?? "");
    const rest = line.slice(lead.length);
    const isItem = lead.includes("-");
    if (!isItem && /^(?:#|$|---|%)/.test(rest)) return lead + rest;

    const hasSibling = !isItem && parents.some((each) => each.key && each.indent === indent);
    while ((parents.at(-1)?.indent ?? -1) >= indent) parents.pop();
    if (isItem) parents.push({ indent: lead.lastIndexOf("-") });
    const parent = parents.at(-1);

    const short = rest.slice(0, MAX_LINE);
    const plain = KEY.exec(short);
    const wide = FULL_WIDTH_KEY.exec(short);
    // In Chinese and Japanese it is the colon of any sentence, so it must stand where a key does.
    const isName = /^[a-z_][\w-]*$/.test(wide?.[1] ?? "");
    const opensMapping = isName && !isProse(parent) && (!isItem || indentOf(next) >= lead.length);
    const isWide = wide && (isName || !plain) && (hasSibling || !parent || opensMapping);
    const [written = "", key] = (isWide ? wide : plain) ?? [];
    if (key) parents.push({ indent: lead.length, key });

    const raw = rest.slice(written.length);
    const owner = parents.at(-1);
    if (!/^\s*(?:[&!]\S*\s*)?(?:#|$)/.test(raw)) {
      const inner = KEEPS_SPACES.test(raw.slice(0, MAX_LINE))
        ? undefined
        : Number.POSITIVE_INFINITY;
      value = { indent: owner?.indent ?? -1, inner };
    }
    const mended =
      rest.length > MAX_LINE ? raw.replace(/^\s+/, plainSpaces) : mendValue(raw, isProse(owner));
    if (!key) return lead + mended;
    const colon = isWide
      ? /^\S/.test(mended)
        ? ": "
        : ":"
      : plainSpaces(written.slice(key.length));
    return lead + plainQuotes(key) + colon + mended;
  }

  return text
    .split("\n")
    .map((line, at, lines) => mendLine(line, lines[at + 1] ?? ""))
    .join("\n");
}
