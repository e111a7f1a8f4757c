import type { Reply } from "@kiwi/core/plugin";
import type { Request, WhichRun } from "./actions.js";
import { findRun, hasEnded } from "./find.js";
import { changeRun } from "./store.js";

/** It shows none of the directive's text, so a run that is held can be ended too. */
export async function abandon(request: Request<WhichRun>): Promise<Reply> {
  const { run_id } = await findRun(request);
  const { status, directive, done } = await changeRun(request.call, run_id, (run) => {
    if (run.status === "done") throw hasEnded(run);
    return run.status === "open" ? { ...run, status: "abandoned" } : run;
  });
  return { status, action: "abandon", id: directive.id, run_id, steps_done: done.length };
}
