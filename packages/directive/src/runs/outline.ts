import type { Item } from "@kiwi/core/plugin";
import type { Directive } from "../format.js";

export interface Outline {
  intro: string;
  steps: { name: string; content: string }[];
  after: string;
}

/** End tags and fences, which say nothing without what they close. */
const isOnlyClosing = (text: string): boolean => !/\S/.test(text.replace(/<\/[\w:.-]+>|```+/g, ""));

/** Keeps the first line's indentation, which the lines below it are measured against. */
function trimLines(text: string): string {
  const first = text.search(/\S/);
  return first === -1 ? "" : text.slice(text.lastIndexOf("\n", first) + 1).trimEnd();
}

/** The whole content, cut at its steps. What stands between two, such as a heading, leads the later. */
export function outlineOf({ content, data: { steps, spans } }: Item<Directive>): Outline {
  const after = content.slice(spans.at(-1)?.end);
  const intro = content.slice(0, spans[0]?.start).trimEnd();
  return {
    intro: trimLines(intro),
    steps: spans.map(({ end }, at) => ({
      name: steps[at] ?? "",
      content: trimLines(content.slice(spans[at - 1]?.end ?? intro.length, end)),
    })),
    after: isOnlyClosing(after) ? "" : trimLines(after),
  };
}
