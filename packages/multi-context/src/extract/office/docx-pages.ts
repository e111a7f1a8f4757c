import type { Output } from "../output.js";

/** A break that the author made, or one that follows the last only if there is text between. */
export type PageBreak = { break: "always" | "after-text" | "never" };
export type Block = PageBreak | { length: number; write(output: Output): void };

// More than fits on a page in small print.
const PAGE_CHARACTERS = 7000;

/**
 * A DOCX file has no pages, only breaks: the author's, and those that Word last laid out. Where
 * they cannot be all of them, the pages go without numbers, which is better than wrong ones.
 */
export function writePages(blocks: Block[], declaredPages: number, output: Output): void {
  const pages: Exclude<Block, PageBreak>[][] = [[]];
  for (const block of blocks) {
    if (!("break" in block)) pages.at(-1)?.push(block);
    else if (block.break === "always") pages.push([]);
    else if (block.break === "after-text" && pages.at(-1)?.length) pages.push([]);
  }
  const numbered =
    pages.length >= declaredPages &&
    pages.every((page) => page.reduce((sum, { length }) => sum + length, 0) <= PAGE_CHARACTERS);
  for (const [index, page] of pages.entries()) {
    if (numbered || index > 0) output.turn("page", numbered ? index + 1 : undefined);
    for (const block of page) block.write(output);
  }
}
