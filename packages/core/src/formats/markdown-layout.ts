import { TEXT_KEYS } from "./fields.js";
import { isFiller, keyOf, outline } from "./yaml-outline.js";

export interface Span {
  start: number;
  end: number;
}

/** The parts of a Markdown file, as offsets. */
export interface Layout {
  /** Where the header starts, or where one would go. */
  top: number;
  /** The YAML between the header's first and last line. */
  header?: Span;
  /** A header starts at `top` and never ends. */
  unclosed?: boolean;
  body: Span;
}

const SIGNATURE = /^\s*<!--[ \t]*(?:kiwi-mcp|rye):(?:validated|signed):[^\n]*-->[ \t]*(?:\n|$)/;
const OPENING = /\s*(?:<!--[^\n]*-->[ \t]*\n\s*){0,8}(?<=^|\n)(---|```ya?ml)[ \t]*\n/iy;
const PROVENANCE = /^(?:authors?|source_\w+|\w+_at)$/;

const isFamiliar = (key: string): boolean => TEXT_KEYS.has(key) || PROVENANCE.test(key);

const keysOf = (yaml: string): string[] => outline(yaml).entries.map(({ key }) => key);

/** Tells a header from prose that follows a horizontal rule. */
function isFrontmatter(yaml: string, closed: boolean): boolean {
  const lines = yaml.split("\n", 200);
  const first = lines.findIndex((line) => !isFiller(line));
  if (first === -1) return closed && !/^#+ /m.test(yaml);
  const blank = lines.findIndex((line, index) => index > first && !line.trim());
  const opening = lines.slice(first, blank === -1 ? undefined : blank);
  const keys = opening.flatMap((line) => keyOf(line.trimStart())?.key ?? []);
  if (opening[0]?.startsWith("```")) return false;
  if (keys.some((key) => TEXT_KEYS.has(closed ? key.toLowerCase() : key))) return true;
  if (first === 0 && /^(?:[a-z_][\w-]*:(?!\/)|[{:]|\[[^\]]*$)/.test(opening[0] ?? "")) return true;
  if (!closed) return first === 0 && TEXT_KEYS.has(keys[0]?.toLowerCase() ?? "");
  const meant = lines[0]?.trim() !== "" || /^[a-z_]/.test(keys[0] ?? "");
  return meant && outline(yaml).stray === undefined;
}

/** Tells metadata in a `yaml` fence from a note that opens with an example. */
function isMetadata(yaml: string): boolean {
  const keys = keysOf(yaml).map((key) => key.toLowerCase());
  if (keys.includes("zettel_id") || keys.includes("entry_type")) return true;
  const named = keys.includes("id") || keys.includes("title");
  return named && keys.filter(isFamiliar).length * 2 > keys.length;
}

function bodyFrom(text: string, offset: number): Span {
  const space = /\s*/y;
  space.lastIndex = offset;
  const start = offset + (space.exec(text)?.[0] ?? "").lastIndexOf("\n") + 1;
  return { start, end: Math.max(start, text.length - (text.endsWith("\n") ? 1 : 0)) };
}

export function layoutOf(text: string): Layout {
  const signed = SIGNATURE.exec(text)?.[0].length ?? 0;
  const bare = { top: signed, body: bodyFrom(text, signed) };
  OPENING.lastIndex = signed;
  const mark = OPENING.exec(text)?.[1];
  if (!mark) return bare;

  const start = OPENING.lastIndex;
  const top = text.lastIndexOf(mark, start - 1);
  const closing = mark === "---" ? /(?<=\n)---[ \t]*(?:\n|$)/g : /(?<=\n)```[ \t]*(?:\n|$)/g;
  closing.lastIndex = start;
  const end = closing.exec(text)?.index;
  const yaml = text.slice(start, end);
  if (!(mark === "---" ? isFrontmatter(yaml, end !== undefined) : isMetadata(yaml))) return bare;
  if (end === undefined) return { ...bare, top, unclosed: true };
  return { top, header: { start, end }, body: bodyFrom(text, closing.lastIndex) };
}
