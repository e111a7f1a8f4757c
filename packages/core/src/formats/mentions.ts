import { fromJson } from "@kiwi/util";
import type { Awaitable } from "../contract/item.js";
import { PROSE_KEYS } from "./fields.js";
import { decodeTarget, type Notation, unquoted } from "./link-syntax.js";
import { proseOf } from "./markdown-prose.js";
import { outline } from "./yaml-outline.js";

/** A link in a Markdown file to another file. */
export interface Mention extends Notation {
  /** The path or name that it gives, decoded. */
  target: string;
  /** Where `raw` starts in the text. */
  start: number;
  /** The whole link, with its brackets. */
  written: string;
  /** The key that it stands under, if it is in the header. */
  key?: string;
}

type Found = Omit<Mention, "target">;

const MAY_LINK = /\[\[|\]\(|\]:|(?:src|href)=/i;
const WIKI_TARGET = String.raw`(?:[^[\]\n|#^\\\0]|\\[xuU]){1,600}`;
// `[[folder/id.md#heading|label]]`.
const WIKILINK = String.raw`!?\[\[(?<wiki>${WIKI_TARGET})(?:(?:[#|^]|\\{1,2}\|)(?:[^[\]\n]|\[[^[\]\n]{0,200}\]){0,1000})?\]\]`;
const TAG =
  /<(?:a|img|audio|video|source)\s[^<>]{0,500}?(?<=\s)(?:href|src)=(?<quote>["'])(?<attribute>[^<>\n\0]{1,1000}?)\k<quote>/;
const TOKEN = new RegExp(String.raw`${WIKILINK}|${TAG.source}|\\.|!?\[|\]|\n[ \t]*(?=\n)`, "gi");
const BARE = String.raw`(?:[^\s()\\\0]|\\\S|\((?:[^\s()]|\([^\s()]{0,200}\)){0,200}\)){1,1000}`;
const DESTINATION = String.raw`(?:<(?<enclosed>[^<>\n\0]{1,1000})>|(?!<)(?<bare>${BARE}))`;
const TITLE = String.raw`(?:\s{1,80}(?:\\?"(?:[^"]|(?<=\\)"){0,1000}"|'[^']{0,1000}'|\([^()]{0,1000}\)))?`;
const INLINE = new RegExp(String.raw`\(\s{0,80}${DESTINATION}${TITLE}\s{0,80}\)`, "dy");
// A label that starts with `^` is a footnote's.
const DEFINITION = new RegExp(
  String.raw`^[ \t>]{0,80}(?:[-*+] )?\[(?!\^)[^[\]\n]{1,999}\]:\s{0,80}${DESTINATION}${TITLE}[ \t]*$`,
  "dgm",
);
// Only the last `]:` of a word can end a label. Each one before it would read the word again.
const POSSIBLE_TARGET = new RegExp(
  String.raw`\[\[(?=(?<wiki>${WIKI_TARGET}))|\](?:\(|:(?!\S{0,1000}?\]:))(?=\s{0,80}(?!https?:)${DESTINATION})|(?:href|src)=(?=(?<quote>["'])(?<attribute>[^<>\n]{1,1000}?)\k<quote>)`,
  "gi",
);
const ELSEWHERE = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i;
const QUOTED_OR_COMMENT =
  /(?<=(?:^|[:[{,-])\s{0,80})(?:"(?:[^"\\]|\\.){0,9999}"|'(?:[^']|''){0,9999}')|\[\[[^[\]\n]{1,999}\]\]|(?<=\s)#[^\n]*/gs;

function urlAt(url: string, start: number, written: string, isEnclosed: boolean): Found[] {
  const [raw = ""] = url.split(/[#?]/, 1);
  return raw && !ELSEWHERE.test(raw) ? [{ syntax: "url", raw, start, written, isEnclosed }] : [];
}

function destinationOf({ groups = {}, indices }: RegExpExecArray, written: string): Found[] {
  const name = groups.enclosed ? "enclosed" : "bare";
  return urlAt(groups[name] ?? "", indices?.groups?.[name]?.[0] ?? 0, written, name !== "bare");
}

/** A table of numbers or of quoted texts, as in `[[1, 2]]`. */
const isMatrix = (written: string): boolean => /[,"]/.test(written) && !!fromJson(written);

/** The wikilinks, inline links and HTML links of `text`. `prose` is that text without its code. */
function inlineLinks(text: string, prose: string): Found[] {
  const found: Found[] = [];
  const opened: number[] = [];
  const tokens = new RegExp(TOKEN);
  const close = (from: number): void => {
    INLINE.lastIndex = tokens.lastIndex;
    const match = INLINE.exec(prose);
    if (!match) return;
    tokens.lastIndex = INLINE.lastIndex;
    found.push(...destinationOf(match, text.slice(from, tokens.lastIndex)));
  };
  for (let match = tokens.exec(prose); match; match = tokens.exec(prose)) {
    const { 0: token, index, groups: { wiki, attribute } = {} } = match;
    const written = text.slice(index, tokens.lastIndex);
    if (wiki) {
      const start = index + token.indexOf("[[") + 2 + wiki.length - wiki.trimStart().length;
      const raw = wiki.trim();
      if (raw && !isMatrix(written)) found.push({ syntax: "wiki", raw, start, written });
      close(index);
    } else if (attribute) {
      found.push(...urlAt(attribute, tokens.lastIndex - 1 - attribute.length, written, true));
    } else if (token === "[" || token === "![") opened.push(index);
    else if (token.startsWith("\n")) opened.length = 0;
    else if (token === "]" && opened.length > 0) close(opened.pop() ?? index);
  }
  return found;
}

const decoded = (found: Found[]): Mention[] =>
  found.map((each) => Object.assign(each, { target: decodeTarget(each) }));

function targetsAt({ groups = {} }: RegExpExecArray): string[] {
  const { wiki, enclosed, bare, attribute } = groups;
  const [link] = wiki
    ? [{ syntax: "wiki", raw: wiki.trim() } as const]
    : urlAt(enclosed ?? bare ?? attribute ?? "", 0, "", false);
  if (!link) return [];
  const quotes = /''|\\/.test(link.raw) ? [undefined, "'", '"'] : [undefined];
  return quotes.map((quote) => decodeTarget({ ...link, quote }));
}

/** Every target that a text may link to, and some more: it is not parsed, so its code counts too. */
export const possibleTargets = (text: string): string[] =>
  MAY_LINK.test(text) ? [...text.matchAll(POSSIBLE_TARGET)].flatMap(targetsAt) : [];

/** Whether it has any of those. */
export function mayLink(text: string): boolean {
  if (!MAY_LINK.test(text)) return false;
  for (const match of text.matchAll(POSSIBLE_TARGET)) if (targetsAt(match).length > 0) return true;
  return false;
}

/** The links in a piece of Markdown that starts at `offset` in its file, in their order. */
export async function mentionsInText(
  text: string,
  offset = 0,
  withoutCode: (text: string) => Awaitable<string> = proseOf,
): Promise<Mention[]> {
  if (!mayLink(text)) return [];
  const prose = await withoutCode(text);
  const definitions = prose.includes("]:") ? [...prose.matchAll(DEFINITION)] : [];
  const found = [
    ...inlineLinks(text, prose),
    ...definitions.flatMap((match) => destinationOf(match, match[0])),
  ];
  for (const each of found) each.start += offset;
  return decoded(found.sort((a, b) => a.start - b.start));
}

/** The links in the values of a header. It is read as text, since `[[id]]` is a list to YAML. */
export async function mentionsInHeader(header: string): Promise<Mention[]> {
  if (!MAY_LINK.test(header)) return [];
  const yaml = header.replace(/^(?:---|```|<!--).*/gm, (line) => " ".repeat(line.length));
  const found: Found[] = [];
  for (const { key: name, valueStart, end } of outline(yaml).entries) {
    const key = name.toLowerCase();
    const value = yaml.slice(valueStart, end);
    if (!MAY_LINK.test(value)) continue;
    const isText = /^\s*[|>]/.test(value) || (PROSE_KEYS.includes(key) && !/^\s*["']/.test(value));
    const parts = isText ? [] : [...value.matchAll(QUOTED_OR_COMMENT)];
    const prose = value.includes("`") ? await proseOf(value.replace(/[\t\n]| (?= )/g, "_")) : value;
    const masked = value.replace(/[^\n]/g, (character, at) =>
      prose[at] === "\0" ? "\0" : character,
    );
    let next = 0;
    for (const each of inlineLinks(value, masked)) {
      while ((parts[next]?.index ?? Infinity) <= each.start) next++;
      const part = parts[next - 1];
      const mark = part && each.start < part.index + part[0].length ? part[0][0] : undefined;
      if (mark === "#") continue;
      const quote = mark === "[" ? undefined : mark;
      const written = unquoted(each.written, quote);
      found.push({ ...each, start: valueStart + each.start, written, quote, key });
    }
  }
  return decoded(found);
}
