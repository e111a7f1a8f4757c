const FENCE = /^[ \t>]*(`{3,}(?=[^`]*$)|~{3,})(.*)/;

const blank = (text: string): string => " ".repeat(text.length);

/** A span ends at the next run of as many backticks. */
function blankSpans(line: string): string {
  const parts = line.split(/(`+)/);
  const last = new Map(parts.map((part, index) => [part, index]));
  let open: string | undefined;
  const blanked = parts.map((part, index) => {
    const inside = open !== undefined;
    if (part === open) open = undefined;
    else if (!inside && index % 2 === 1 && index < (last.get(part) ?? 0)) open = part;
    return inside || open ? blank(part) : part;
  });
  return blanked.join("");
}

/** The Markdown with spaces in place of its fenced and inline code, so that offsets still hold. */
export function blankCode(markdown: string, { inline = true } = {}): string {
  let fence: string | undefined;
  const lines = markdown.split("\n").map((line) => {
    const [, mark, info] = FENCE.exec(line) ?? [];
    if (!fence && !mark) return inline && line.includes("`") ? blankSpans(line) : line;
    if (!fence) fence = mark;
    else if (mark?.startsWith(fence) && !info?.trim()) fence = undefined;
    return blank(line);
  });
  return lines.join("\n");
}
