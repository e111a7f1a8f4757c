import { toList } from "@kiwi/core/plugin";
import { type Element, escapeXml, type Span } from "./xml.js";
import { LIST_KEYS, metadataElements } from "./xml-directive.js";

export interface Splice extends Span {
  insert: string;
}

/** The value as XML text, if it would be read back the same from there. */
function written(key: string, value: unknown): string | undefined {
  if (LIST_KEYS.includes(key)) {
    const items = toList(value);
    return items.some((item) => item.includes(",")) ? undefined : items.join(", ");
  }
  return typeof value === "string" && !value.includes("\n") ? value : undefined;
}

/** Takes the space before it along, so that no empty line is left. */
function removal(text: string, { start, end }: Span): Splice {
  const before = text.slice(0, start).trimEnd().length;
  return { start: before, end, insert: "" };
}

function replacement(text: string, element: Element, value: string): Splice {
  const { name, inner, children } = element;
  if (!inner) return { ...element, insert: `<${name}>${escapeXml(value)}</${name}>` };
  const old = text.slice(inner.start, inner.end);
  const end = inner.start + old.trimEnd().length;
  const start = Math.min(end, inner.end - old.trimStart().length);
  const item = LIST_KEYS.includes(name) && children[0]?.name;
  if (!item) return { start, end, insert: escapeXml(value) };
  const items = toList(value).map((each) => `<${item}>${escapeXml(each)}</${item}>`);
  return { start, end, insert: items.join(text.slice(inner.start, start)) };
}

/** What changes `key` wherever the XML declares it. Empty if it does not, or cannot hold `value`. */
export function splicesFor(text: string, root: Element, key: string, value: unknown): Splice[] {
  const attribute = root.attributes.get(key);
  const elements = metadataElements(root).filter(({ name }) => name === key);
  if (value === undefined) {
    return [...(attribute ? [attribute] : []), ...elements].map((span) => removal(text, span));
  }
  const plain = written(key, value);
  if (plain === undefined) return [];
  const splices = elements.map((element) => replacement(text, element, plain));
  if (attribute) {
    const escaped = escapeXml(plain).replaceAll('"', "&quot;").replaceAll("'", "&apos;");
    const quote = attribute.end === attribute.inner.end ? '"' : "";
    splices.push({ ...attribute.inner, insert: quote + escaped + quote });
  }
  return splices;
}

export const applySplices = (text: string, splices: Splice[]): string =>
  splices
    .toSorted((a, b) => b.start - a.start)
    .reduce(
      (result, { start, end, insert }) => result.slice(0, start) + insert + result.slice(end),
      text,
    );
