// The header's `checks`, read when a run starts.
import { didYouMean, type Item, KiwiError } from "@kiwi/core/plugin";
import { foldCase, isRecord, oneLine, shorten, stringify } from "@kiwi/util";
import { readChecks } from "../dependencies.js";
import type { Directive } from "../format.js";

const FORM =
  'Write it as checks: {STEP: "script:ID"}, with a step\'s name or number, and a script or a tool.';
const STEPS_SHOWN = 20;
const WRITTEN_NUMBER = /^[#*\s]*(?:(?:step|phase) +)?(\d+)/i;

/** A name as people retype it: in any case, and without its emphasis or its full stop. */
const plainName = (name: string): string =>
  oneLine(foldCase(name).replace(/[*`]/g, "").replace(/[_-]/g, " ")).replace(/[.:!]$/, "");

const invalid = ({ id, path }: Item, problem: string, hint: string): KiwiError =>
  new KiwiError({
    code: "invalid_item",
    message: `In "${id}", ${problem}.`,
    hint,
    details: { path },
  });

/** Where several steps have the name, it is each of them. */
function stepsNamed(item: Item<Directive>, key: string): number[] {
  const { steps, spans } = item.data;
  const wanted = plainName(key);
  const number = Number(/^(?:step ?)?(\d+)$/.exec(wanted)?.[1]);
  const named = steps.flatMap((name, at) => (plainName(name) === wanted ? at : []));
  if (named.length > 0) return named;
  const written = spans.map(({ start }) =>
    Number(WRITTEN_NUMBER.exec(item.content.slice(start, start + 40))?.[1]),
  );
  const other = written.indexOf(number);
  if (other >= 0 && written[number - 1] !== number) {
    throw invalid(
      item,
      `checks names step ${number}, but the step that is written so comes as number ${other + 1}`,
      `Kiwi counts all steps from 1. Use the step's name: ${JSON.stringify(steps[other])}`,
    );
  }
  if (number >= 1 && number <= steps.length) return [number - 1];
  const listed = steps.slice(0, STEPS_SHOWN).map((name, at) => `${at + 1} (${shorten(name, 40)})`);
  throw invalid(
    item,
    `checks names ${JSON.stringify(key)}, which is no step`,
    `${didYouMean(key, steps)}Use a step's name or number: ${listed.join(", ")}${steps.length > STEPS_SHOWN ? ", …" : "."}`,
  );
}

function checksIn(item: Item, key: string, value: unknown): string[] {
  return readChecks(value).map(({ written: one, key: check }) => {
    if (check) return check;
    const what = shorten(stringify(one ?? "empty"), 100);
    throw invalid(item, `the check of ${JSON.stringify(key)} is no script or tool: ${what}`, FORM);
  });
}

/** For each step, its checks as `type:id`. */
export function declaredChecks(item: Item<Directive>): string[][] {
  const byStep = item.data.steps.map((): string[] => []);
  for (const mapping of [item.metadata.checks ?? []].flat()) {
    if (!isRecord(mapping)) throw invalid(item, "checks does not say which step each is for", FORM);
    for (const [key, value] of Object.entries(mapping)) {
      const checks = checksIn(item, key, value);
      for (const at of stepsNamed(item, key)) byStep[at]?.push(...checks);
    }
  }
  return byStep;
}
