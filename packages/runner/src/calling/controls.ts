import { type Call, checkArguments, type Input } from "@kiwi/core/plugin";
import { fromJsonWithDigits, isRecord, splitWords } from "@kiwi/util";
import * as z from "zod";
import type { Controls } from "../types.js";

const DEFAULT_SECONDS = 300;
// A timer set beyond 2^31 ms would fire at once.
const MAX_SECONDS = 2_000_000;

/** Command-line arguments: a list, the JSON of one, or words with quotes around those with spaces. */
function toArguments(value: unknown): unknown {
  if (typeof value === "number" || typeof value === "bigint") return [String(value)];
  if (Array.isArray(value))
    return value.map((item) => (typeof item === "object" ? item : `${item}`));
  if (typeof value !== "string") return value;
  const list = fromJsonWithDigits(value);
  if (Array.isArray(list)) return toArguments(list);
  return splitWords(value);
}

const controlsSchema = z.object({
  dry_run: z.boolean().optional(),
  _dry_run: z.boolean().optional(),
  _timeout: z.number().positive().optional(),
  _inputs: z.record(z.string(), z.unknown()).optional(),
  _args: z.array(z.string()).optional(),
});

const CONTROLS = new Set([...Object.keys(controlsSchema.shape), "_wait", "_confirm"]);

const declares = (inputs: Input[], name: string): boolean =>
  name !== "_dry_run" && inputs.some((input) => input.name === name);

/** Separates Kiwi's parameters from the item's. A name among its `inputs` is the item's. */
export function readControls(
  call: Call,
  parameters: Record<string, unknown>,
  inputs: Input[] = [],
): Controls {
  const given: Record<string, unknown> = {};
  const own = Object.entries(parameters).filter(([name, value]) => {
    if (declares(inputs, name)) return true;
    if (CONTROLS.has(name)) given[name] = name === "_args" ? toArguments(value) : value;
    else if (!name.startsWith("_")) return true;
    else call.notice(`"${name}" was not passed on: put it in "_inputs" if it is an input.`);
    return false;
  });
  const checked = checkArguments(controlsSchema, given, "run", { bigints: true });
  // The checked copy lacks a key such as `__proto__`.
  const named = isRecord(given._inputs) ? given._inputs : checked._inputs;
  return {
    dryRun: Boolean(checked._dry_run || checked.dry_run),
    timeout: checked._timeout,
    deadline: call.outer?.deadline,
    args: checked._args,
    values: { ...Object.fromEntries(own), ...named },
  };
}

/**
 * The seconds that a run may take: the caller's `_timeout`, else the item's own, else 300. Within
 * another run it needs no default, since it ends with that.
 */
export function timeLimit(controls: Controls, own?: unknown): number {
  const declared =
    Number(own) > 0 ? Number(own) : controls.deadline ? MAX_SECONDS : DEFAULT_SECONDS;
  return Math.min(controls.timeout ?? declared, MAX_SECONDS);
}

const isTrue = (value: unknown): boolean =>
  value === true || (typeof value === "string" && value.toLowerCase() === "true");

/**
 * A dry run only reads, so it neither waits its turn nor needs approval. An item with `dry_run`
 * among its `inputs` does run with it, which an action that passes them on must say in `runs`.
 */
export const runEffect = (
  { dry_run, _dry_run }: Record<string, unknown>,
  inputs: Input[] = [],
): "read" | "run" =>
  isTrue(_dry_run) || (isTrue(dry_run) && !declares(inputs, "dry_run")) ? "read" : "run";
