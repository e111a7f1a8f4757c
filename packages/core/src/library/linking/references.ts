import { posix } from "node:path";
import { foldCase } from "@kiwi/util";
import type { Parsed } from "../../contract/format.js";
import type { Link } from "../../contract/item.js";
import { toList, toText } from "../../contract/values.js";
import { blankCode } from "../../formats/markdown-code.js";
import {
  type Mention,
  mayLink,
  mentionsInHeader,
  mentionsInText,
  possibleTargets,
} from "../../formats/mentions.js";
import { asSuperseded, relates, SUPERSEDES } from "./succession.js";

/** One place in which an item names another item, or a file. */
export interface Reference extends Omit<Mention, "start"> {
  relationship: string;
  /** Absent where only the item's format knows which characters hold it. */
  start?: number;
  /** The type of the item that it names, where it says so. */
  type?: string;
  /** The `id` under which its format listed it in `links`, if it did. */
  declared?: string;
}

export const DEPENDS = "depends";
const IN_TEXT = "references";
const DEPENDENCY = /^([a-z][\w-]*):\s*([^@]*[^@\s])/i;
const EXTENSION = /\.(?:[a-z][a-z\d]{0,9}|3gp|7z)$/i;
const ATTACHMENT =
  /\.(?:avif|bmp|gif|heic|jpe?g|png|svg|tiff?|webp|3gp|aac|flac|m4a|mp[34]|og[gv]|opus|wav|avi|mkv|mov|webm|pdf|epub|base|canvas|csv|docx?|od[pst]|pptx?|xlsx?|zip)$/i;

export const isMarkdown = (path: string): boolean => /\.(?:md|markdown)$/i.test(path);

export const isAttachment = ({ syntax, target }: Reference): boolean =>
  syntax !== "name" && ATTACHMENT.test(target);

/** The id in a target: `slugs` in `pests/slugs.md`. */
export const nameIn = (target: string): string => posix.basename(target).replace(/\.md$/i, "");

const named = (target: string, relationship: string, more: Partial<Reference>): Reference => ({
  ...{ syntax: "name", raw: target, target, written: target, relationship },
  ...more,
});

/** The links in a Markdown file that has this body below its header. */
export async function referencesInMarkdown(text: string, body: string): Promise<Reference[]> {
  if (!mayLink(text)) return [];
  const bodyStart = Math.max(text.lastIndexOf(body), 0);
  const mentions = [
    ...(await mentionsInHeader(text.slice(0, bodyStart))),
    ...(await mentionsInText(text.slice(bodyStart), bodyStart)),
  ];
  return mentions.map((each) => Object.assign(each, { relationship: each.key ?? IN_TEXT }));
}

async function mentionedIn(
  path: string,
  text: string,
  parsed: Parsed<unknown>,
): Promise<Reference[]> {
  const { content, metadata, isCopy, definition } = parsed;
  if (isCopy) return [];
  if (isMarkdown(path)) {
    const all = await referencesInMarkdown(text, content);
    if (!definition) return all;
    // A definition in XML is the item's own prose, though it is fenced or indented like code.
    const { start, end } = definition;
    const inside = await mentionsInText(text.slice(start, end), start, blankCode);
    return [
      ...all.filter(({ start: at = 0 }) => at < start || at >= end),
      ...inside.map((each) => ({ ...each, relationship: IN_TEXT })),
    ];
  }
  // The rest of such a file is code or settings, where brackets mean something else.
  const { description } = metadata;
  return (typeof description === "string" ? await mentionsInText(description) : [])
    .filter(({ syntax }) => syntax === "wiki")
    .map((each) => ({ ...each, start: undefined, relationship: IN_TEXT }));
}

const needsIn = ({ metadata }: Parsed<unknown>): Reference[] =>
  toList(metadata.depends).flatMap((written) => {
    const [, type, id] = DEPENDENCY.exec(written) ?? [];
    return type && id
      ? named(id, DEPENDS, { type: type.toLowerCase(), key: DEPENDS, written })
      : [];
  });

/** All that a file names: what its format declares, its links, and its `depends`. */
export async function referencesIn(
  { path, text }: { path: string; text: string },
  parsed: Parsed<unknown>,
): Promise<Reference[]> {
  const mentions = new Set(await mentionedIn(path, text, parsed));
  const declared = (parsed.links ?? []).flatMap(({ id, relationship, type, key }): Reference[] => {
    // YAML takes the brackets off an unquoted `[[id]]`.
    const same = [...mentions].find(
      ({ key: under, written, quote }) =>
        key && under === key && (written === id || (!quote && written === `[[${id}]]`)),
    );
    if (same && mentions.delete(same)) return [{ ...same, relationship, declared: id }];
    // Brackets mean a link among other words, which is one of the mentions.
    return /\[\[|\]\(/.test(id) ? [] : [named(id, relationship, { type, key, declared: id })];
  });
  return [...declared, ...mentions, ...needsIn(parsed)];
}

/** For the index: the names of all that a file may lead to. Finding them takes no parser. */
export function namesMentioned(path: string, text: string, parsed: Parsed<unknown>): string[] {
  const prose = isMarkdown(path) ? text : (toText(parsed.metadata.description) ?? "");
  const superseded = (parsed.links ?? [])
    .filter((link) => relates(link, SUPERSEDES))
    .flatMap(({ id }) => [id, ...possibleTargets(id)].flatMap(namesIn));
  const names = [
    ...(parsed.isCopy ? [] : possibleTargets(prose)),
    ...(parsed.links ?? []).map(({ id }) => id),
    ...needsIn(parsed).map(({ target }) => target),
  ].flatMap(namesIn);
  return [...names, ...superseded.map(asSuperseded)];
}

/** Whether it is one of an item's `links`. Its `depends` are shown as metadata. */
export const isLink = ({ type, declared }: Reference): boolean => !type || !!declared;

/** Whether it is meant for an item, as far as its own words tell. */
export function looksLikeItem(reference: Reference): boolean {
  const { syntax, target, written } = reference;
  if (syntax === "name" || isMarkdown(target)) return true;
  if (syntax === "url" || isAttachment(reference)) return false;
  // Unless an item has that name, a space after the brackets is a shell's test.
  if (written.startsWith("[[ ")) return false;
  return !(written.startsWith("!") && EXTENSION.test(target));
}

export const uniqueLinks = (links: Link[]): Link[] => [
  ...new Map(
    links.map((link) => [`${link.relationship} ${link.type} ${foldCase(link.id)}`, link]),
  ).values(),
];

/** An item's links by name alone, which is all that a registry can match. */
export const linksIn = (references: Reference[]): Link[] =>
  uniqueLinks(
    references
      .filter((each) => isLink(each) && looksLikeItem(each))
      .map(({ syntax, target, relationship }) => ({
        id: syntax === "name" ? target : nameIn(target),
        relationship,
      })),
  );

/** Obsidian reads a no-break space in a link, which comes with pasted text, as a space. */
export const withPlainSpaces = (target: string): string => target.replaceAll("\u00a0", " ");

/** Every name that an item may have for a target to lead to it, or into its folder. */
export function namesIn(target: string): string[] {
  if (!/[./\u00a0]/.test(target)) return [target];
  const parts = target.split("/").filter((part) => !/^\.{0,2}$/.test(part));
  const names = [target, ...parts, posix.parse(target).name];
  return [...new Set([...names, ...names.map(withPlainSpaces)])];
}
