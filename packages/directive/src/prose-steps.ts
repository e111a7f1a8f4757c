import {
  HEADING,
  type Line,
  levelOf,
  linesOf,
  type Opening,
  type Step,
  withEnds,
} from "./step-spans.js";

export const NUMBERED_HEADING = /^(?:(?:step|phase) +\d+(?:\.\d+)?\b[.:)]?|\d+[.)] )[ \t–—-]*/i;
export const NUMBERED_ITEM = /^ ?\d{1,4}[.)][ \t]+(.*)/;
const BOLD_STEP = /^\*\*step +\d+\b[.:)]?[ \t–—-]*(?:\*\*[.:]?[ \t]*)?([^*]*)/i;
const TASK_ITEM = /^[-*+] \[[ xX]\] +(.*)/;
const STEPS_TITLE = /^(?:steps|process|procedure|workflow|instructions)\b/i;

/** An item that opens in bold is named by that part. */
export const withShortName = ({ name, start }: Opening): Opening => ({
  name: (/^\*\*([^*]+)\*\*/.exec(name)?.[1]?.replace(/[:.]$/, "") ?? name).trim(),
  start,
});

export const withoutNumber = ({ name, start }: Opening): Opening => ({
  name: name.replace(NUMBERED_HEADING, "") || name,
  start,
});

/** The lines that match, each named by the pattern's last group. */
export const openingsIn = (lines: Line[], pattern: RegExp): Opening[] =>
  lines.flatMap(({ text, start }) => {
    const name = pattern.exec(text)?.at(-1);
    return name === undefined ? [] : { name, start };
  });

function stepsSection(lines: Line[]): Line[] | undefined {
  const start = lines.findIndex(({ text }) => STEPS_TITLE.test(HEADING.exec(text)?.[2] ?? ""));
  if (start === -1) return undefined;
  const level = levelOf(lines[start]);
  const end = lines.findIndex((line, index) => index > start && levelOf(line) <= level);
  return lines.slice(start + 1, end === -1 ? undefined : end);
}

/** The steps of a directive in prose: numbered headings, a numbered list, or what is under "Steps". */
export function proseSteps(body: string): Step[] {
  const lines = linesOf(body);
  const section = stepsSection(lines);
  const headings = openingsIn(section ?? lines, HEADING);
  const candidates = [
    headings.filter(({ name }) => NUMBERED_HEADING.test(name)).map(withoutNumber),
    openingsIn(section ?? lines, NUMBERED_ITEM),
    section ? headings : [],
    openingsIn(section ?? lines, BOLD_STEP),
    openingsIn(section ?? [], TASK_ITEM),
  ];
  const openings = candidates.find((steps) => steps.length > 0) ?? [];
  return withEnds(lines, openings.map(withShortName), body.length);
}
