import { messageOf, shorten } from "@kiwi/util";
import type { OpenWork } from "../../contract/handler.js";
import { findEntry } from "../../library/resolve.js";
import type { Scope } from "../scope.js";
import { isPlainId, nameOf, plainLine, readIfOffered, safeWords } from "./mention.js";

/** Of the overview's 2,000. */
const SHARE_CHARS = 1_100;
const LEAD_CHARS = 220;
const STATE_CHARS = 80;
const WORDS_CHARS = 50;

async function lineOn(
  scope: Scope,
  type: string,
  { id, space, state, words }: OpenWork["entries"][number],
): Promise<string> {
  const entry = await findEntry(scope, type, id, { spaces: [space] }).catch(() => null);
  const item = entry && (await readIfOffered(scope, entry));
  // The work on a held item is still there to be ended, but even its id is that item's word.
  const isNamed = entry === undefined ? isPlainId(id) : item;
  const about = item && words ? ` (${shorten(safeWords(words), WORDS_CHARS)})` : "";
  const name = nameOf({ type, id: isNamed ? id : "*" });
  return `- ${name}: ${shorten(plainLine(state), STATE_CHARS)}${about}`;
}

/** What was begun and has not ended, as lines of the overview. */
export async function openWorkLines(scope: Scope): Promise<{ lines: string[]; count: number }> {
  const lines: string[] = [];
  let count = 0;
  for (const handler of scope.handlers.all) {
    const { type } = handler;
    try {
      const work = await handler.openWork?.(scope.call);
      if (!work || work.entries.length === 0) continue;
      const own = [shorten(plainLine(work.lead), LEAD_CHARS)];
      for (const entry of work.entries) {
        const line = await lineOn(scope, type, entry);
        if ([...lines, ...own, line].join("\n").length > SHARE_CHARS) break;
        own.push(line);
      }
      const more = work.entries.length - (own.length - 1);
      lines.push(...own, ...(more > 0 ? [`- and ${more} more`] : []));
      count += work.entries.length;
    } catch (error) {
      scope.notices.add(`In the type "${type}", "openWork" failed: ${messageOf(error)}`);
    }
  }
  return { lines, count };
}
