// What may be said of an item to an agent that did not ask, and in what form.
import { oneLine, shorten } from "@kiwi/util";
import type { Entry, ItemRef } from "../../contract/item.js";
import { authorize } from "../../library/guards.js";
import type { Library } from "../../library/library.js";
import type { IndexedSpace } from "../../library/open-indexes.js";
import type { OpenItem } from "../../library/parse.js";
import { readItem } from "../../library/read.js";
import { retirementsOf } from "../../library/retirement.js";
import { maskerOf, withoutRandomWords } from "../activity/mask.js";

const LONGEST_ID = 100;

/** One line in which nothing is invisible, and nothing can open or close a tag or a code block. */
export const plainLine = (text: string): string =>
  oneLine(
    text
      .replace(/[\p{Cc}\p{Zl}\p{Zp}<>]/gu, " ")
      // Some scripts are spelt with the two joiners.
      .replace(/(?![\u200c\u200d])[\p{Default_Ignorable_Code_Point}\p{Cf}`]/gu, ""),
  );

/** An id cannot be tidied or cut, since it would then name nothing. */
export const isPlainId = (id: string): boolean => id.length <= LONGEST_ID && plainLine(id) === id;

export const nameOf = ({ type, id }: ItemRef): string =>
  `${type} ${/\s/.test(id) ? JSON.stringify(id) : id}`;

/** Without secrets: they go to a model's provider, although nobody asked for the item. */
export const safeWords = (text: string): string =>
  withoutRandomWords(maskerOf([])(plainLine(text)));

/** The item as it is now, unless it is held, broken, gone or not for an agent to pick. */
export async function readIfOffered(library: Library, entry: Entry): Promise<OpenItem | undefined> {
  if (!isPlainId(entry.id)) return undefined;
  try {
    const item = await readItem(library, entry);
    await authorize(library, item, "read");
    return item.parsed.onlyForPeople || item.parsed.unlisted ? undefined : item;
  } catch {
    return undefined;
  }
}

/** As `readIfOffered`, and not a retired one either. */
export async function readIfCurrent(
  library: Library,
  indexed: IndexedSpace[],
  entry: Entry,
): Promise<OpenItem | undefined> {
  const isRetired = (await retirementsOf(library, indexed, [entry])).has(entry.path);
  return isRetired ? undefined : readIfOffered(library, entry);
}

/** Its type, its id and what it is, within so many characters. */
export function lineOn(item: OpenItem, chars: number): string {
  const { id, title, description, parsed } = item;
  const name = nameOf(item);
  // The text of what runs is code, which would say nothing in a line.
  const opening = parsed.inputs ? "" : item.content.slice(0, 1_000).replace(/^\s*#+ /gm, "");
  const about = safeWords(description || (title !== id && title) || opening);
  return about ? shorten(`${name}: ${about}`, chars) : name;
}
