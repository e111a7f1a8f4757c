// Most skills are manuals: their numbered lists are rules, examples, or one recipe among several.
import {
  NUMBERED_HEADING,
  NUMBERED_ITEM,
  openingsIn,
  withoutNumber,
  withShortName,
} from "./prose-steps.js";
import { HEADING, type Line, linesOf, type Opening, type Step, withEnds } from "./step-spans.js";

const STEPS_TITLE =
  /^(?:[\p{L}-]+ ){0,3}(?:steps|process|procedure|workflow|instructions|checklist)(?: *[:(].*)?$/iu;
/** Such steps come before or after the work, or only if it fails. */
const ASIDE = /^(?:next|further|optional|example|set-?up|install|troubleshoot)/i;

interface Section extends Opening {
  level: number;
  /** Its own lines, up to the next heading. */
  lines: Line[];
  children: Section[];
}

function outlineOf(lines: Line[]): Section {
  const root: Section = { name: "", start: 0, level: 0, lines: [], children: [] };
  const open = [root];
  for (const line of lines) {
    const [, marks, title = ""] = HEADING.exec(line.text) ?? [];
    if (!marks) {
      open.at(-1)?.lines.push(line);
      continue;
    }
    const { start } = line;
    const section = { name: title.trim(), start, level: marks.length, lines: [], children: [] };
    while ((open.at(-1)?.level ?? 0) >= section.level) open.pop();
    open.at(-1)?.children.push(section);
    open.push(section);
  }
  return root;
}

/** The sections that pass, without those that lie within one. */
const outermost = (section: Section, passes: (title: string) => boolean): Section[] =>
  section.children.flatMap((child) => (passes(child.name) ? child : outermost(child, passes)));

/** Whether the numbers count up once. A list may also number every item 1. */
function isOneSequence(texts: string[], mayRepeat = false): boolean {
  const numbers = texts.map((text) => Number(/\d+(?:\.\d+)?/.exec(text)?.[0]));
  const rises = numbers.every((number, at) => at === 0 || number > (numbers[at - 1] ?? 0));
  return (numbers[0] ?? 2) <= 1 && (rises || (mayRepeat && numbers.every((it) => it === 1)));
}

function numberedHeadings(sections: Section[]): Opening[] | undefined {
  const numbered = sections.filter(({ name }) => NUMBERED_HEADING.test(name));
  if (numbered.length < 2 || !isOneSequence(numbered.map(({ name }) => name))) return undefined;
  return numbered.map(withoutNumber);
}

function numberedList({ lines }: Section): Opening[] | undefined {
  const items = lines.map(({ text }) => text).filter((text) => NUMBERED_ITEM.test(text));
  return isOneSequence(items, true) ? openingsIn(lines, NUMBERED_ITEM) : undefined;
}

function stepsIn(section: Section): Opening[] | undefined {
  const { name, children } = section;
  const headings = /^steps$/i.test(name) ? children : undefined;
  return numberedHeadings(children) ?? numberedList(section) ?? headings;
}

/** The steps of a skill that is one procedure. Any other has none. */
export function skillSteps(body: string): Step[] {
  const lines = linesOf(body);
  const root = outlineOf(lines);
  const [first, second] = root.children;
  const top = first?.level === 1 && !second ? first : root;
  const labelled = outermost(root, (title) => /^(?:step|phase) +\d/i.test(title));
  const procedures = outermost(top, (title) => STEPS_TITLE.test(title) && !ASIDE.test(title))
    .map((section) => stepsIn(section) ?? [])
    .filter((steps) => steps.length > 0);
  const steps =
    numberedHeadings(labelled) ??
    (procedures.length > 1 || labelled.length > 1
      ? undefined
      : (procedures[0] ?? stepsIn(top) ?? numberedList(root)));
  return withEnds(lines, (steps ?? []).map(withShortName), body.length);
}
