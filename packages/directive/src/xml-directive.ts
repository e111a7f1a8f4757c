import { type Input, inputsFromSchema, toList } from "@kiwi/core/plugin";
import { groupBy, messageOf, quoteLongNumbers } from "@kiwi/util";
import { declaredInput } from "./inputs.js";
import type { Step } from "./step-spans.js";
import {
  childNamed,
  decodeEntities,
  type Element,
  invalidXml,
  readElement,
  TAG,
  textOf,
} from "./xml.js";

const ROOT = /^[ \t]*<directive(?:\s+[\w-]+\s*=|\s*>)/im;
const INLINE_ROOT = /(?<!`)<directive(?:\s+[\w-]+\s*=|\s*>\s*<)/i;
const SEARCHED_ATTRIBUTE = /(?<=\s(?:name|item_id|value|description)=")[^"]*/g;
const STEP_LISTS = ["process", "steps"];
const SECTIONS = ["metadata", "inputs", ...STEP_LISTS];
/** Metadata that may stand beside `<metadata>` as well as in it. */
const ROOT_METADATA = ["name", "version", "description", "category", "permissions"];

export const LIST_KEYS = ["tags", "tech_stack", "depends", "aliases", "contexts"];

const startOf = (match: RegExpExecArray): number => match.index + match[0].indexOf("<");

/** The `<directive>` of a file whose body starts at `bodyStart`, if it has one. */
export function findRoot(text: string, bodyStart: number): Element | undefined {
  const body = text.slice(bodyStart);
  const match = ROOT.exec(body) ?? (/<\/directive>/i.test(body) && INLINE_ROOT.exec(body));
  if (!match) return undefined;
  const start = bodyStart + startOf(match);
  const root = readElement(text, start);
  const open = root
    ? root.children.find(
        ({ name, inner, end }) => SECTIONS.includes(name) && !inner && text[end - 2] !== "/",
      )
    : { name: "directive", start };
  if (!open) return root;
  throw invalidXml(text, open.start, `<${open.name}> is never closed.`, `Add </${open.name}>.`);
}

/** The elements that declare metadata. The root's attributes win over them. */
export const metadataElements = (root: Element): Element[] => [
  ...(childNamed(root, "metadata")?.children ?? []),
  ...root.children.filter(({ name }) => ROOT_METADATA.includes(name)),
  ...(childNamed(root, "context")?.children.filter(({ name }) => name === "tech_stack") ?? []),
];

const attributesOf = ({ attributes }: Element): Record<string, string> =>
  Object.fromEntries([...attributes].map(([name, { value }]) => [name, value]));

/** The vocabulary is open, so any element becomes text, or an object of its parts. */
function dataOf(text: string, element: Element): unknown {
  const { name, attributes } = element;
  const children = element.children.filter((child) => child.inner || child.attributes.size > 0);
  if (LIST_KEYS.includes(name)) {
    return toList(children.length ? children.map((it) => textOf(text, it)) : textOf(text, element));
  }
  if (name === "description" || attributes.size + children.length === 0) {
    return textOf(text, element);
  }
  const parts = [...groupBy(children, (child) => child.name)].map(([key, namesakes]) => {
    const values = namesakes.map((child) => dataOf(text, child));
    return [key, values.length > 1 ? values : values[0]];
  });
  const own = children.length === 0 && textOf(text, element);
  return { ...attributesOf(element), ...Object.fromEntries(parts), ...(own && { text: own }) };
}

export const xmlMetadata = (text: string, root: Element): Record<string, unknown> => ({
  ...Object.fromEntries(metadataElements(root).map((it) => [it.name, dataOf(text, it)])),
  ...attributesOf(root),
});

function schemaInputs(text: string, section: Element): Input[] {
  const element = childNamed(section, "schema");
  const json = element ? textOf(text, element) : section.attributes.get("schema")?.value;
  try {
    return json ? inputsFromSchema(JSON.parse(quoteLongNumbers(json))) : [];
  } catch (error) {
    const cause = `The inputs' schema is not JSON: ${messageOf(error)}`;
    throw invalidXml(text, (element ?? section).start, cause, "Correct the schema.");
  }
}

export function xmlInputs(text: string, root: Element): Input[] {
  const section = childNamed(root, "inputs");
  if (!section) return [];
  const listed = section.children
    .filter(({ name }) => name === "input")
    .map((element) => {
      const described = textOf(text, childNamed(element, "description") ?? element);
      const input = declaredInput({ description: described, ...attributesOf(element) });
      if (input) return input;
      const hint = 'Write it as <input name="bed">.';
      throw invalidXml(text, element.start, "An <input> has no name.", hint);
    });
  return [...listed, ...schemaInputs(text, section)];
}

/** Later files put their `<process>` below the fence that holds the rest. */
function stepList(text: string, root: Element): Element | undefined {
  const inside = root.children.find(({ name }) => STEP_LISTS.includes(name));
  if (inside) return inside;
  const below = /^[ \t]*<(?:process|steps)>/im.exec(text.slice(root.end));
  return below ? readElement(text, root.end + startOf(below)) : undefined;
}

/** Steps may be grouped in phases, but what is inside a step is only its text. */
const stepsIn = (parent: Element): Element[] =>
  parent.children.flatMap((child) => (child.name === "step" ? [child] : stepsIn(child)));

export function xmlSteps(text: string, root: Element, bodyStart: number): Step[] {
  const list = stepList(text, root);
  const steps = list ? stepsIn(list) : [];
  return steps.map(({ attributes, inner, start, end }, index) => {
    // One that is never closed goes on up to the next.
    const stop = inner ? end : (steps[index + 1]?.start ?? list?.inner?.end ?? end);
    return {
      name: (attributes.get("name") ?? attributes.get("id"))?.value ?? `step ${index + 1}`,
      start: start - bodyStart,
      end: stop - bodyStart,
    };
  });
}

/** Without this, a search for "step" or "action" would find every XML directive. */
export const withoutMarkup = (body: string): string =>
  decodeEntities(
    body
      .replace(/<!\[CDATA\[|\]\]>|```xml/g, " ")
      .replace(
        new RegExp(TAG, "g"),
        (tag) => ` ${tag.match(SEARCHED_ATTRIBUTE)?.join(" ") ?? ""} `,
      ),
  );
