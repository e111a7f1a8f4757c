import { type Call, KiwiError, type Reply } from "@kiwi/core/plugin";
import type { Request, ResumeParameters } from "./actions.js";
import { ANY, authorizeRun, findRun } from "./find.js";
import { allOpenRuns } from "./listing.js";
import type { Run } from "./record.js";
import { presentStep, replyOn, stepName } from "./reply.js";
import { roomIn, startOf, textOf } from "./texts.js";

function readOn(
  run: Run,
  { part = String(presentStep(run).number), offset = 0 }: ResumeParameters,
  call: Call,
): Reply {
  const { run_id, directive, steps } = run;
  const text = textOf(part, run, call);
  if (text === undefined) {
    throw new KiwiError({
      code: "invalid_argument",
      message: `The run ${run_id} has no part ${JSON.stringify(part)}.`,
      hint: `Pass "intro", "after" or a step's number, from 1 to ${steps.length}.`,
    });
  }
  const content = startOf(text.slice(offset), roomIn(call));
  const next = offset + content.length;
  return {
    action: "resume",
    id: directive.id,
    run_id,
    part,
    content,
    next_offset: next < text.length ? next : undefined,
  };
}

export async function resume(request: Request<ResumeParameters>): Promise<Reply> {
  const { id, parameters, call } = request;
  const isReadingOn = parameters.part !== undefined || parameters.offset !== undefined;
  if (id === ANY && !parameters.run_id && !isReadingOn)
    return { action: "resume", runs: await allOpenRuns(call, parameters.location) };
  const run = await findRun(request);
  const unchanged = await authorizeRun(run, call);
  if (isReadingOn) return readOn(run, parameters, call);

  const { status, directive, inputs, started_at, updated_at } = run;
  const isOpen = status === "open";
  if (isOpen && directive.path && !unchanged)
    call.notice(
      `"${directive.id}" has been changed, moved or deleted since. This run keeps the text that it started with.`,
    );
  const done = run.done.map(({ at, notes }, index) => ({
    number: index + 1,
    name: stepName(run, index + 1, call),
    note: notes.join("\n"),
    at,
  }));
  const { space: source, version } = directive;
  return replyOn(run, call, {
    fields: { action: "resume", source, version, started_at, updated_at, inputs, done },
    lead: isOpen
      ? "Do not repeat what is in done. The present step may have been begun: look before you do it again."
      : undefined,
    isFirstLook: true,
  });
}
