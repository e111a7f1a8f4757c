import type { Call, Reply } from "@kiwi/core/plugin";
import { shorten, toJson } from "@kiwi/util";
import { nonEmpty, sentences } from "../instructions.js";
import type { Run } from "./record.js";
import { filled, fitTogether, roomIn, textOf } from "./texts.js";

/** An item of a list is named by its whole first line. */
const NAME_CHARS = 200;

export const stepName = (run: Run, number: number, call: Call): string =>
  shorten(filled(run.steps[number - 1]?.name ?? "", run, call), NAME_CHARS);

/** Its name is as written, so that a list of runs shows no input. */
export const presentStep = ({
  steps,
  done,
}: Run): { number: number; of: number; name: string } => ({
  number: done.length + 1,
  of: steps.length,
  name: shorten(steps[done.length]?.name ?? "", NAME_CHARS),
});

/** An open run in a list. */
export function summaryOf(run: Run, { withWords }: { withWords: boolean }): Reply {
  const { run_id, directive, started_at, updated_at } = run;
  const { name, ...place } = presentStep(run);
  const step = withWords ? { ...place, name } : place;
  return { run_id, id: directive.id, source: directive.space, step, started_at, updated_at };
}

function taskOf(run: Run): string {
  if (run.status === "abandoned") return "This run was abandoned: do no more of it.";
  if (run.status === "done") return "Every step is done.";
  const { number } = presentStep(run);
  const parameters = JSON.stringify({ run_id: run.run_id, step: number });
  return `Carry out this step yourself, and only that. Then call advance with ${parameters} and a note of what the later steps need to know.`;
}

export interface Extras {
  fields?: Reply;
  /** What comes before the task in the instructions. */
  lead?: string;
  /** For a reader who may know nothing of the run: gives the text around the steps too. */
  isFirstLook?: boolean;
}

/** Where a run stands. A text that does not fit is cut, and `more` says how to read on. */
export function replyOn(run: Run, call: Call, { fields, lead, isFirstLook }: Extras = {}): Reply {
  const { run_id, status, directive, steps, done } = run;
  const { number, of } = presentStep(run);
  const isOpen = status === "open";
  // What follows the steps may be the measure of the last one, or rules for them all.
  const parts = [
    isOpen && String(number),
    isOpen && isFirstLook && "intro",
    status !== "abandoned" && (isFirstLook || number >= of) && "after",
  ].filter((part) => typeof part === "string");
  const texts = new Map(parts.map((part) => [part, textOf(part, run, call) ?? ""]));
  const step = isOpen
    ? {
        number,
        of,
        name: stepName(run, number, call),
        ...nonEmpty({ checks: steps[done.length]?.checks ?? [] }),
      }
    : undefined;
  const instructions = sentences(lead, taskOf(run), isOpen && isFirstLook && run.advice);
  const short = { status, id: directive.id, run_id, ...fields, instructions };

  const room = roomIn(call);
  const left = room - toJson({ ...short, step }).length;
  // Where the notes or the inputs alone fill a reply, Kiwi keeps all of it as a job's output.
  const shown = left < room / 4 ? texts : fitTogether(texts, left);
  const more = parts.flatMap((part) => {
    const offset = shown.get(part)?.length ?? 0;
    return offset < (texts.get(part)?.length ?? 0) ? { run_id, part, offset } : [];
  });
  const readOn =
    "A text was cut: first read on by calling resume with each of more as its parameters.";
  return {
    ...short,
    instructions: sentences(more.length > 0 && readOn, instructions),
    ...nonEmpty({ more }),
    intro: shown.get("intro"),
    step: step && { ...step, content: shown.get(String(number)) },
    after: shown.get("after"),
  };
}
