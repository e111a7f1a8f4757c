// From the parameters of `run` or `start` to the text that the agent reads.
import { type Call, type Item, KiwiError } from "@kiwi/core/plugin";
import { fromJson, isRecord, stringify } from "@kiwi/util";
import * as z from "zod";
import { ARGUMENTS, givenArguments, withNamedWords } from "./arguments.js";
import type { Directive } from "./format.js";
import { resolveInputs, type Values } from "./inputs.js";
import { type Filling, fillPlaceholders } from "./placeholders.js";
import { placesOf } from "./places.js";

export const inputParameters = z.looseObject({
  _inputs: z.record(z.string(), z.unknown()).optional(),
});

export type InputParameters = z.infer<typeof inputParameters>;

/** The parameters without Kiwi's own, and with those in `_inputs`, whose names may be any. */
function givenInputs({ id, inputs = [] }: Item, { _inputs, ...given }: InputParameters): Values {
  const isDeclared = (name: string): boolean => inputs.some((input) => input.name === name);
  if (!isDeclared("inputs") && isRecord(fromJson(stringify(given.inputs)))) {
    throw new KiwiError({
      code: "invalid_argument",
      message: `"${id}" has no input named "inputs".`,
      hint: 'Pass its inputs directly, as parameters: { "name": "value" }, not inside "inputs".',
    });
  }
  const own = Object.entries(given).filter(
    ([name]) => isDeclared(name) || !(name.startsWith("_") || name === "dry_run"),
  );
  return { ...Object.fromEntries(own), ..._inputs };
}

export interface Filled {
  filling: Filling;
  /** The required inputs that have no value. */
  missing: string[];
  content: string;
  /** Whether arguments were given that the text has no place for. It is still meant to be read with them. */
  isUnplaced: boolean;
}

export function fillIn(item: Item<Directive>, parameters: InputParameters, call: Call): Filled {
  const { data, inputs = [] } = item;
  const asked = givenInputs(item, parameters);
  const isList = inputs.some(({ name, type }) => name === ARGUMENTS && type !== "string");
  const { values, missing } = resolveInputs(inputs, isList ? asked : withNamedWords(data, asked));
  const filling = {
    values,
    places: item.content.includes("CLAUDE_") ? placesOf(item, call) : {},
    given: givenArguments(data, values),
    maxLength: call.limits.item_bytes,
  };
  const content = fillPlaceholders(item.content, filling);
  const unused = { ...filling, given: givenArguments(data, {}), values: { ...values } };
  delete unused.values[ARGUMENTS];
  const isUnplaced =
    filling.given.words.some(Boolean) && fillPlaceholders(item.content, unused) === content;
  return { filling, missing, content, isUnplaced };
}

export const withArguments = (text: string, { given }: Filling): string =>
  `${text}\n\nARGUMENTS: ${given.whole}`;
