import { blankCode } from "../../formats/markdown-code.js";
import { proseOf } from "../../formats/markdown-prose.js";
import type { Reference } from "../../library/linking/references.js";

const CLOSERS: Record<string, string> = { "<!--": "-->", "%%": "%%" };

type Span = { start: number; end: number };

/** HTML's and Obsidian's. A mark that is never closed hides nothing. */
function commentsIn(prose: string, offset: number): Span[] {
  const spans: Span[] = [];
  const unclosed = new Set<string>();
  const openers = /<!--|%%/g;
  for (let match = openers.exec(prose); match; match = openers.exec(prose)) {
    const closer = CLOSERS[match[0]] ?? "";
    const end = unclosed.has(closer) ? -1 : prose.indexOf(closer, openers.lastIndex);
    if (end < 0) unclosed.add(closer);
    else {
      spans.push({ start: offset + match.index, end: offset + end });
      openers.lastIndex = end + closer.length;
    }
  }
  return spans;
}

/** The links that are not commented out. A `definition` in XML is prose, though it is fenced. */
export async function outsideComments(
  links: Reference[],
  { text, content, definition }: { text: string; content: string; definition?: Span },
): Promise<Reference[]> {
  if (links.length === 0 || !/<!--|%%/.test(text)) return links;
  const body = Math.max(text.lastIndexOf(content), 0);
  const comments = commentsIn(await proseOf(text.slice(body)), body);
  if (definition) {
    const { start, end } = definition;
    comments.push(...commentsIn(blankCode(text.slice(start, end)), start));
  }
  // A whole header may be written as a comment.
  return links.filter(
    ({ key, start: at = -1 }) => key || !comments.some(({ start, end }) => at > start && at < end),
  );
}
