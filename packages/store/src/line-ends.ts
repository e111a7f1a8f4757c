const LINE_END = /\r\n?|\n/g;

export const normalizeLineEnds = (text: string): string =>
  text.includes("\r") ? text.replace(LINE_END, "\n") : text;

/** Gives each line that `raw` already had its old end, and each new line the most common one. */
export function withLineEndsOf(raw: string, text: string): string {
  if (!raw.includes("\r")) return text;
  const ends = raw.match(LINE_END) ?? [];
  const counts = new Map<string, number>();
  for (const end of ends) counts.set(end, (counts.get(end) ?? 0) + 1);
  const usual = [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "\n";
  if (counts.size === 1) return text.replaceAll("\n", usual);

  const oldLines = raw.split(LINE_END);
  const newLines = text.split("\n");
  const isInStep = newLines.length === oldLines.length;
  const stays = (at: number): boolean => isInStep && oldLines[at] === newLines[at];
  const endsByLine = new Map<string | undefined, string[]>();
  for (let at = ends.length - 1; at >= 0; at--) {
    if (stays(at)) continue;
    const stack = endsByLine.get(oldLines[at]) ?? [];
    stack.push(ends[at] ?? usual);
    endsByLine.set(oldLines[at], stack);
  }
  let previous = "";
  let at = -1;
  return text.replace(/([^\n]*)\n|[^\n]+$/g, (whole, line?: string) => {
    if (line === undefined) return whole;
    at++;
    // A line that was changed where it stands keeps its end.
    const isInPlace = stays(at) || (isInStep && !endsByLine.has(line));
    const end = (isInPlace ? ends[at] : endsByLine.get(line)?.pop()) ?? usual;
    // A lone CR followed by an empty line's LF would read as one line end.
    previous = previous === "\r" && line === "" && end === "\n" ? "\r\n" : end;
    return line + previous;
  });
}
