// Where a step in prose ends, given the line with which it begins.
import { blankCode } from "@kiwi/core/plugin";
import type { Span } from "./xml.js";

/** A step, and where it stands in the directive's content. */
export interface Step extends Span {
  name: string;
}

/** A line of the content, with spaces in place of a code block or a comment. */
export interface Line {
  text: string;
  start: number;
}

export interface Opening {
  name: string;
  start: number;
}

export const HEADING = /^(#{1,6})[ \t]+(.*)/;
const NO_HEADING = 7;
const COMMENT = /^ {0,3}<!--[\s\S]*?(?:-->|(?![\s\S]))/gm;

export const levelOf = (line?: Line): number =>
  HEADING.exec(line?.text ?? "")?.[1]?.length ?? NO_HEADING;

export function linesOf(body: string): Line[] {
  let start = 0;
  return blankCode(body, { inline: false })
    .replace(COMMENT, (comment) => comment.replace(/[^\n]/g, " "))
    .split("\n")
    .map((text) => {
      const line = { text, start };
      start += text.length + 1;
      return line;
    });
}

/** The line that is no longer the step's, among those up to the next step. */
function lineAfter([opening, ...rest]: Line[], isLast: boolean): Line | undefined {
  const level = levelOf(opening);
  if (level < NO_HEADING) return rest.find((line) => levelOf(line) < level + Number(isLast));
  const isNewParagraph = ({ text }: Line, at: number): boolean =>
    /^(?![-*+] )\S/.test(text) && rest[at - 1]?.text.trim() === "";
  return rest.find((line, at) => levelOf(line) < level || (isLast && isNewParagraph(line, at)));
}

export function withEnds(lines: Line[], openings: Opening[], length: number): Step[] {
  const places = new Map(lines.map(({ start }, at) => [start, at]));
  return openings.map(({ name, start }, at) => {
    const next = openings[at + 1];
    const own = lines.slice(places.get(start), next && places.get(next.start));
    return { name, start, end: (lineAfter(own, !next) ?? next)?.start ?? length };
  });
}
