// A run's texts with its inputs filled in, and in parts that fit a reply.
import { isAbsolute, join, relative } from "node:path";
import type { Call } from "@kiwi/core/plugin";
import { fitText, jsonLength } from "@kiwi/util";
import { givenArguments } from "../arguments.js";
import { withArguments } from "../filling.js";
import { type Filling, fillPlaceholders } from "../placeholders.js";
import type { Run } from "./record.js";

/** Left free in a reply, for its notices and the fields that Kiwi adds. */
const SPARE_SHARE = 0.15;

/** A project may have been renamed since, and its skills with it. */
function placesNow({ places, directive }: Run, { projectPath }: Call): Run["places"] {
  const then = places.CLAUDE_PROJECT_DIR;
  if (!then || !projectPath) return places;
  const moved = Object.entries(places).map(([name, path]) => {
    const inner = relative(then, path);
    const isInside = directive.space === "project" && !inner.startsWith("..") && !isAbsolute(inner);
    return [name, isInside ? join(projectPath, inner) : path];
  });
  return { ...Object.fromEntries(moved), CLAUDE_PROJECT_DIR: projectPath };
}

const fillingOf = (run: Run, call: Call): Filling => ({
  values: run.inputs,
  places: placesNow(run, call),
  given: givenArguments({ names: run.argument_names }, run.inputs),
  // Its length was checked when the run started.
  maxLength: Number.POSITIVE_INFINITY,
});

export const filled = (text: string, run: Run, call: Call): string =>
  fillPlaceholders(text, fillingOf(run, call));

/** `part` is `intro`, `after` or a step's number. */
export function textOf(part: string, run: Run, call: Call): string | undefined {
  const text =
    part === "intro" || part === "after" ? run[part] : run.steps[Number(part) - 1]?.content;
  if (text === undefined) return undefined;
  const whole = filled(text, run, call);
  return part === "intro" && run.appends_arguments
    ? withArguments(whole, fillingOf(run, call)).trimStart()
    : whole;
}

export const roomIn = ({ isPaged, limits }: Call): number =>
  isPaged ? Math.floor(limits.reply_chars * (1 - SPARE_SHARE)) : Number.POSITIVE_INFINITY;

/** A start of the text whose JSON fits, and at least a little of it. */
export const startOf = (text: string, room: number): string => fitText(text, Math.max(room, 20));

/** The start of each text. The short ones stay whole, and the long ones share what is left. */
export function fitTogether(texts: Map<string, string>, room: number): Map<string, string> {
  const fitted = new Map<string, string>();
  let left = room;
  for (const [part, text] of [...texts].sort((a, b) => a[1].length - b[1].length)) {
    const start = startOf(text, Math.floor(left / (texts.size - fitted.size)));
    fitted.set(part, start);
    left -= jsonLength(start);
  }
  return fitted;
}
