// A run has to keep its inputs to go on, secrets among them, but no longer than that.
import { isRecord, partsToMask, stringify } from "@kiwi/util";
import type { Values } from "../inputs.js";
import type { Run } from "./record.js";

const MASK = "[secret]";

/** The texts within a value that look like secrets, by the one policy for variables. */
function secretsIn(name: string, value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap((one) => secretsIn(name, one));
  if (isRecord(value)) return Object.entries(value).flatMap(([key, one]) => secretsIn(key, one));
  return value === null ? [] : partsToMask(name, stringify(value));
}

export const secretInputs = (inputs: Values): string[] =>
  Object.keys(inputs).filter((name) => secretsIn(name, inputs[name]).length > 0);

export function withoutSecrets(run: Run): Run {
  const secrets = secretsIn("", run.inputs)
    .filter((secret) => !secret.includes(MASK))
    .sort((a, b) => b.length - a.length);
  const mask = (text: string): string =>
    secrets.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
  const inputs = Object.entries(run.inputs).map(([name, value]) => {
    if (typeof value === "string") return [name, mask(value)];
    return [name, secretsIn(name, value).length > 0 ? MASK : value];
  });
  return {
    ...run,
    inputs: Object.fromEntries(inputs),
    done: run.done.map((step) => ({ ...step, notes: step.notes.map(mask) })),
  };
}

/** Whether a note is the one that was kept, which lost its secrets when the run ended. */
export function isKeptAs(note: string, kept: string): boolean {
  const [start = "", ...rest] = kept.split(MASK);
  if (rest.length === 0) return note === kept;
  return (
    note.startsWith(start) &&
    note.endsWith(rest.at(-1) ?? "") &&
    rest.every((part) => note.includes(part))
  );
}
