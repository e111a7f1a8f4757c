import type { Call, Item, OpenWork, Reply } from "@kiwi/core/plugin";
import type { Directive } from "../format.js";
import { authorizeRun, isWithheld, MOST_LISTED, runsOf } from "./find.js";
import type { Run } from "./record.js";
import { presentStep, summaryOf } from "./reply.js";
import { openRuns } from "./store.js";

const LEAD =
  "Open workflow runs, which are part done. To go on with one, call execute with the action resume, its type and id, and its run_id in parameters:";

const offeredRuns = (call: Call): Run[] => openRuns(call).filter((run) => !isWithheld(run, call));

async function summaries(runs: Run[], call: Call): Promise<Reply[]> {
  const listed: Reply[] = [];
  for (const run of runs) {
    const withWords = await authorizeRun(run, call).then(
      () => true,
      () => false,
    );
    listed.push(summaryOf(run, { withWords }));
  }
  return listed;
}

export const allOpenRuns = (call: Call, location?: string): Promise<Reply[]> =>
  summaries(
    offeredRuns(call).filter(({ directive }) => !location || directive.space === location),
    call,
  );

export async function openRunsOf(item: Item<Directive>, call: Call): Promise<Reply[]> {
  const runs = await runsOf(openRuns(call), item.id, item, call);
  return summaries(runs.slice(0, MOST_LISTED), call);
}

export function openWork(call: Call): OpenWork {
  const entries: OpenWork["entries"] = [];
  for (const run of offeredRuns(call)) {
    const { number, of, name } = presentStep(run);
    const { id, space } = run.directive;
    const state = `run_id ${run.run_id}, since ${run.updated_at.slice(0, 10)} at step ${number} of ${of}`;
    entries.push({ id, space, state, words: name });
  }
  return { lead: LEAD, entries };
}
