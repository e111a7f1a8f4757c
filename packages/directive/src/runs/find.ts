// Which run a call means, and whether its caller may have it.
import { join } from "node:path";
import { type Call, type Item, KiwiError } from "@kiwi/core/plugin";
import { foldCase } from "@kiwi/util";
import type { Directive } from "../format.js";
import { onlyForPeople } from "../instructions.js";
import type { Request, WhichRun } from "./actions.js";
import { outlineOf } from "./outline.js";
import { type Run, TYPE } from "./record.js";
import { summaryOf } from "./reply.js";
import { endedRuns, openRuns, readRun } from "./store.js";

export const ANY = "*";
export const MOST_LISTED = 20;

/** What lies where the run's directive did. */
async function presentCopy({ directive }: Run, call: Call): Promise<Item | undefined> {
  if (directive.space !== "project" && directive.space !== "user") return undefined;
  const space = call.space(directive.space);
  return call
    .read({ type: TYPE, space, path: join(space.root, directive.path) })
    .catch(() => undefined);
}

export async function unchangedCopy(run: Run, call: Call): Promise<Item | undefined> {
  const copy = await presentCopy(run, call);
  return copy?.hash === run.directive.hash ? copy : undefined;
}

/**
 * Throws if the text that the run started with is held by now. A later text is not the run's.
 * Gives the directive, if that still has this text.
 */
export async function authorizeRun(run: Run, call: Call): Promise<Item | undefined> {
  const copy = await unchangedCopy(run, call);
  if (copy) await call.authorize(copy, "read");
  return copy;
}

export const isWithheld = ({ directive }: Run, { caller }: Call): boolean =>
  directive.only_for_people && caller === "agent";

function hasSameSteps({ steps }: Run, item: Item<Directive>): boolean {
  const now = outlineOf(item).steps;
  return (
    now.length === steps.length && now.every(({ content }, at) => content === steps[at]?.content)
  );
}

/** `item` is what `id` names now. A run answers to the id that it began under, and to one that it moved to. */
async function isRunOf(
  run: Run,
  id: string,
  item: Item<Directive> | undefined,
  call: Call,
): Promise<boolean> {
  const own = foldCase(run.directive.id);
  if (!item) return [id, id.replace(/.*\//, "")].some((name) => foldCase(name) === own);
  if (foldCase(item.id) !== own && foldCase(id) !== own)
    return hasSameSteps(run, item) && !(await presentCopy(run, call));
  // Two folders of a space can each have a directive of this id.
  const copy = item.space.name === run.directive.space && (await presentCopy(run, call));
  return !copy || copy.path === item.path;
}

export async function runsOf(
  runs: Run[],
  id: string,
  item: Item<Directive> | undefined,
  call: Call,
): Promise<Run[]> {
  const own: Run[] = [];
  for (const run of runs) if (id === ANY || (await isRunOf(run, id, item, call))) own.push(run);
  return own;
}

const itemNamed = (id: string, call: Call): Promise<Item<Directive> | undefined> =>
  call
    .find(TYPE, id)
    .then((entry) => entry && call.read<Directive>(entry))
    .catch(() => undefined);

async function namedRun(id: string, run_id: string, call: Call): Promise<Run> {
  const run = readRun(call, foldCase(run_id));
  if (id === ANY || foldCase(id) === foldCase(run.directive.id)) return run;
  const item = await itemNamed(id, call);
  // One that was moved and edited since can be told by nothing but its run_id.
  if ((await isRunOf(run, id, item, call)) || (item && !(await presentCopy(run, call)))) return run;
  throw new KiwiError({
    code: "invalid_argument",
    message: `The run ${run.run_id} is not one of ${JSON.stringify(id)}.`,
    hint: `Pass the id "${run.directive.id}", or the run_id of another run.`,
  });
}

async function onlyRun(
  { id, parameters: { location }, call }: Request<WhichRun>,
  isRepeatOf?: (last: Run) => boolean,
): Promise<Run> {
  const allOpen = openRuns(call);
  // Lists of runs show the run_id first, so it is often given for the id.
  const byId = allOpen.find(({ run_id }) => run_id === id);
  if (byId) return byId;
  const item = id === ANY ? undefined : await itemNamed(id, call);
  const among = (runs: Run[]): Promise<Run[]> =>
    runsOf(
      runs.filter(({ directive }) => !location || directive.space === location),
      id,
      item,
      call,
    );
  const of = id === ANY ? "" : ` of ${JSON.stringify(id)}`;
  const open = await among(allOpen);
  const [first, second] = open;
  if (first && !second) return first;
  if (second) {
    const listed = open.slice(0, MOST_LISTED);
    throw new KiwiError({
      code: "ambiguous",
      message: `${open.length} runs${of} are open.`,
      hint: `Pass the run_id of one: ${listed.map(({ run_id }) => run_id).join(", ")}. With it, resume shows that run's inputs.`,
      details: { open_runs: listed.map((run) => summaryOf(run, { withWords: false })) },
    });
  }
  const [last] = await among(endedRuns(call));
  if (last && isRepeatOf?.(last)) return last;
  const ended = last ? ` The last, ${last.run_id}, was ${last.status} at ${last.updated_at}.` : "";
  throw new KiwiError({
    code: "not_found",
    message: `No run${of} is open${call.projectPath ? " in this project" : ""}.${ended}`,
    hint: 'Begin one with start. To list the open ones, call resume with the id "*", or: kiwi runs',
  });
}

/** `isRepeatOf` lets a call without a `run_id` mean the run that ended last, where none is open. */
export async function findRun(
  request: Request<WhichRun>,
  isRepeatOf?: (last: Run) => boolean,
): Promise<Run> {
  const { id, parameters, call } = request;
  const run = await (parameters.run_id
    ? namedRun(id, parameters.run_id, call)
    : onlyRun(request, isRepeatOf));
  if (isWithheld(run, call))
    throw onlyForPeople(run.directive.id, ["resume", run.directive.id, "--run", run.run_id], call);
  return run;
}

export const hasEnded = ({ run_id, status, updated_at }: Run): KiwiError =>
  new KiwiError({
    code: "conflict",
    message: `The run ${run_id} was ${status} at ${updated_at}.`,
    hint: "Call resume with its run_id to see what was done, or start a new run.",
  });
