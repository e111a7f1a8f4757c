import type { Call, Entry, Item, Link, TypeHandler } from "@kiwi/core/plugin";
import { type Note, renamedLinks } from "./format.js";
import { headerLinks, rewriteHeaderLinks } from "./header-links.js";
import { linkFileLinks, rewriteLinkFile } from "./link-file.js";
import {
  DEFAULT_RELATIONSHIP,
  distinct,
  fold,
  hasNamesake,
  isOneOf,
  namesOf,
  resolve,
} from "./names.js";
import { wikilinks } from "./wikilinks.js";

interface Linker {
  note: Item<Note>;
  /** Whether a name, as this note writes it, means the target and not a namesake. */
  means(name: string): boolean;
}

/** The notes that link to `target` by one of `names`. */
async function linkersOf(target: Entry, names: string[], call: Call): Promise<Linker[]> {
  const linkers: Linker[] = [];
  for (const entry of await call.list({ type: target.type, linksTo: names, shadowed: true })) {
    if (entry.path === target.path) continue;
    const note = await call.read<Note>(entry);
    const meant: string[] = [];
    for (const { id } of note.links) {
      if (!isOneOf(names, id)) continue;
      if ((await resolve(call, note, id))?.path === target.path) meant.push(id);
    }
    if (meant.length > 0) linkers.push({ note, means: (name) => isOneOf(meant, name) });
  }
  return linkers;
}

/** Links by an alias need no change, since aliases move with the note. One by its folder does. */
export const followMove: TypeHandler["onMove"] = async (request) => {
  const { entry, to, change, call } = request;
  const lasting = [...entry.aliases, to];
  const names = namesOf(entry).filter((name) => !lasting.includes(name));
  if (names.length === 0) return { relinked: [] };
  const linkers = await linkersOf(entry, names, call);
  for (const { note, means } of linkers) {
    await change.edit(
      note,
      renamedLinks(note.data, note.content, (id) => (means(id) ? to : id)),
    );
  }
  const rename = (id: string): string => (fold(id) === fold(entry.id) ? to : id);
  await rewriteLinkFile(request, (link) => ({
    ...link,
    from: rename(link.from),
    to: rename(link.to),
  }));
  return { relinked: linkers.map(({ note }) => note.id) };
};

export const reportDangling: TypeHandler["onDelete"] = async (request) => {
  const { entry, cascade, change, call } = request;
  // Its links will mean the other copy from now on.
  if (await hasNamesake(entry, call)) return { dangling_links: [] };
  const names = namesOf(entry);
  const declared = (await linkFileLinks(entry, call)).backlinks;
  const inText: Link[] = [];
  for (const { note, means } of await linkersOf(entry, names, call)) {
    const own = headerLinks(note.data).filter(({ id }) => means(id));
    declared.push(...own.map(({ relationship }) => ({ id: note.id, relationship })));
    if (wikilinks(note.content).some(({ id }) => means(id))) {
      inText.push({ id: note.id, relationship: DEFAULT_RELATIONSHIP });
    }
    if (!cascade || own.length === 0) continue;
    const metadata = rewriteHeaderLinks(note.data, ({ id }) => (means(id) ? undefined : id));
    await change.edit(note, { metadata });
  }
  if (!cascade) return { dangling_links: distinct([...declared, ...inText]) };

  await rewriteLinkFile(request, (link) =>
    isOneOf(names, link.from) || isOneOf(names, link.to) ? undefined : link,
  );
  return { removed_links: distinct(declared), dangling_links: inText };
};
