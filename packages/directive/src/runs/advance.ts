import { KiwiError, type Reply } from "@kiwi/core/plugin";
import type { AdvanceParameters, Request } from "./actions.js";
import { passChecks } from "./checks.js";
import { authorizeRun, findRun, hasEnded } from "./find.js";
import type { Run } from "./record.js";
import { replyOn } from "./reply.js";
import { isKeptAs } from "./secrets.js";
import { changeRun } from "./store.js";

function refuseOutOfTurn(run: Run, step: number): void {
  const { run_id, status, done, steps } = run;
  if (status === "abandoned") throw hasEnded(run);
  if (step <= Math.min(done.length + 1, steps.length)) return;
  const place =
    status === "done"
      ? `has ${steps.length} steps, all done`
      : `is at step ${done.length + 1} of ${steps.length}`;
  throw new KiwiError({
    code: "invalid_argument",
    message: `The run ${run_id} ${place}, so step ${step} cannot be the one just done.`,
    hint: "Pass the number of the step that you have just done. Call resume to see it.",
  });
}

/** A step that is done already only gains the note. */
function withStepDone(run: Run, step: number, note?: string): Run {
  const earlier = run.done[step - 1];
  if (earlier) {
    if (!note || earlier.notes.some((kept) => isKeptAs(note, kept))) return run;
    return {
      ...run,
      done: run.done.with(step - 1, { ...earlier, notes: [...earlier.notes, note] }),
    };
  }
  const done = [...run.done, { at: new Date().toISOString(), notes: note ? [note] : [] }];
  return { ...run, done, status: done.length === run.steps.length ? "done" : "open" };
}

export async function advance(request: Request<AdvanceParameters>): Promise<Reply> {
  const { parameters, call } = request;
  const { step, note, _confirm } = parameters;
  const found = await findRun(
    request,
    ({ status, steps }) => status === "done" && step === steps.length,
  );
  await authorizeRun(found, call);
  refuseOutOfTurn(found, step);
  // A check may take minutes, so the run is locked only afterwards, and read again.
  if (step > found.done.length) await passChecks(found, step, call, _confirm);

  let repeated = false;
  const run = await changeRun(call, found.run_id, (now) => {
    refuseOutOfTurn(now, step);
    repeated = step <= now.done.length;
    return withStepDone(now, step, note);
  });
  const lead = `Step ${step} was done already, so nothing moved. If that was not you, another agent is on this run.`;
  const action = "advance";
  return replyOn(
    run,
    call,
    repeated ? { fields: { action, repeated }, lead } : { fields: { action } },
  );
}
