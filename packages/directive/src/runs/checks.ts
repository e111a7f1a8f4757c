import {
  type Call,
  type Input,
  KiwiError,
  type NestedCalls,
  type Reply,
  type Terms,
  toKiwiError,
} from "@kiwi/core/plugin";
import { isRecord, withoutUndefined } from "@kiwi/util";
import { refIn } from "../dependencies.js";
import { unchangedCopy } from "./find.js";
import type { Run } from "./record.js";

const VERDICT_KEYS = ["ok", "success", "passed"];

/** A check that ran to its end may still say no, by what it returns or prints. */
function saysNo(result: unknown): boolean {
  // As in `return False, "why"`.
  if (Array.isArray(result)) return result[0] === false;
  if (!isRecord(result)) return /^\s*false\s*$/i.test(String(result));
  const { status } = result;
  return (
    VERDICT_KEYS.some((key) => key in result && (!result[key] || saysNo(result[key]))) ||
    (typeof status === "string" && /^(?:error|fail(?:ed|ure)?)$/i.test(status))
  );
}

/**
 * The terms that the run started on. While its directive is the very same, what a person has
 * granted or revoked since counts too.
 */
async function termsFor(run: Run, first: Terms, call: Call): Promise<Terms> {
  const copy = await unchangedCopy(run, call);
  const now = copy && (await call.termsOf(copy));
  const isSame =
    now?.rights.standing === first.rights.standing && String(now.sources) === String(first.sources);
  return isSame ? now : first;
}

async function runCheck(nested: NestedCalls, check: string, run: Run, more: Reply): Promise<Reply> {
  const ref = refIn(check);
  const { inputs = [] } = (await nested.load({ ...ref, limit: 1 })) as { inputs?: Input[] };
  const declared = Object.entries(run.inputs).filter(([name]) =>
    inputs.some((input) => input.name === name),
  );
  return nested.execute({
    action: "run",
    ...ref,
    parameters: { ...Object.fromEntries(declared), ...more },
  });
}

/** Throws `run_failed` unless every check of the step succeeds. */
export async function passChecks(
  run: Run,
  step: number,
  call: Call,
  _confirm?: boolean,
): Promise<void> {
  const { run_id, steps, directive } = run;
  const { checks = [] } = steps[step - 1] ?? {};
  if (checks.length === 0) return;
  const failure = (check: string, why: string, hint: string, details: Reply): KiwiError =>
    new KiwiError({
      code: "run_failed",
      message: `Step ${step} does not count yet, since its check ${check} ${why}`,
      hint: `${hint} The run stays at step ${step}, and the note was not kept: advance again afterwards.`,
      details: { ...details, run_id, step, check },
    });

  const nested = await call.nested(await termsFor(run, directive.terms, call));
  for (const check of checks) {
    call.progress({ message: `Checking with ${check}` });
    const { result, stdout, stderr, exit_code } = await runCheck(
      nested,
      check,
      run,
      withoutUndefined({ _confirm }),
    ).catch((thrown): never => {
      call.signal.throwIfAborted();
      const { code, message, hint, details } = toKiwiError(thrown);
      const next = code === "run_failed" ? "Read its output, and finish the step's work." : hint;
      throw failure(check, `failed: ${message}`, next, { ...details, check_code: code });
    });
    if (exit_code || saysNo(result ?? stdout))
      throw failure(check, "said no.", "Read its result, and finish the step's work.", {
        result,
        stdout,
        stderr,
      });
  }
}
