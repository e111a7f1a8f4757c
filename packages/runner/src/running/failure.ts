import type { ErrorCode, KiwiErrorOptions } from "@kiwi/core/plugin";
import { lastLine } from "../output/progress.js";
import type { Exit } from "../process/wait.js";
import { syntaxError } from "../python/syntax-error.js";

/** An exception, as `kiwi_failure.py` reports it. */
export interface PythonException {
  message: string;
  /** A piece for each frame and each message. */
  traceback: string[];
  line?: number;
  /** The file itself does not compile, or a value does not fit its parameter. */
  kind?: "syntax" | "argument";
  /** The module that could not be imported. */
  module?: string;
}

export type ExplainImport = (module: string) => KiwiErrorOptions;

const MESSAGE_CHARS = 1_000;
const TRACEBACK_CHARS = 4_000;
const NODE_ERROR = /^\w*Error\b.*: .+/gm;

function fromException(exception: PythonException, explain?: ExplainImport): KiwiErrorOptions {
  const { line, module } = exception;
  const message = exception.message.slice(0, MESSAGE_CHARS);
  const pieces = exception.traceback.map((piece) =>
    piece.length > MESSAGE_CHARS ? `${piece.slice(0, MESSAGE_CHARS)}…\n` : piece,
  );
  const details = { line, traceback: pieces.join("").slice(-TRACEBACK_CHARS) };
  if (exception.kind === "argument") {
    return { code: "invalid_argument", message, hint: "Call again with a value of that form." };
  }
  if (exception.kind === "syntax") {
    const { code, message: text, hint } = syntaxError(message, line ?? 1);
    return { code, message: text, hint, details };
  }
  if (module && explain) return { ...explain(module), details: { module, ...details } };
  const where = line ? `line ${line}` : "the file";
  const hint = `Read the traceback, and fix the parameters or ${where}.`;
  return { code: "run_failed", message, hint, details };
}

/** Only a person can clear these, whichever item of a chain met them. */
const FOR_A_PERSON: ErrorCode[] = ["approval_required", "confirmation_required", "unauthorized"];

/** What is kept of a call's error, in case the code does not catch it. */
export function summaryOf({ code, message, hint, details }: KiwiErrorOptions): KiwiErrorOptions {
  const { call_chain, cause = code, cause_traceback = details?.traceback } = details ?? {};
  return {
    code,
    message: message.slice(0, 2 * MESSAGE_CHARS),
    hint,
    details: { call_chain, cause, cause_traceback },
  };
}

/** The failure of a run that ended with the error of a call that it made. */
export const causedBy = (error: KiwiErrorOptions, own: KiwiErrorOptions): KiwiErrorOptions => ({
  ...error,
  code: FOR_A_PERSON.includes(error.code) ? error.code : "run_failed",
  details: { ...error.details, ...own.details },
});

export const timedOut = (seconds: number, awaited: string[] = []): KiwiErrorOptions => ({
  code: "timeout",
  message: `It was stopped after ${seconds} s, with every process that it started.${awaited[0] ? ` It was waiting for ${awaited.join(", ")}.` : ""}`,
  hint: 'If it needs longer, pass "_timeout" in seconds, or set __timeout__ in its file.',
});

/** Explains a failed run by its exception, or else by the last line of its standard error. */
export function failureOf(
  { code, signal }: Exit,
  stderr: string,
  exception?: PythonException,
  explain?: ExplainImport,
): KiwiErrorOptions | undefined {
  if (code === 0) return undefined;
  if (exception?.traceback) return fromException(exception, explain);
  // Node ends with its version, below the error and its stack.
  const thrown = /\nNode\.js v[\d.]+\s*$/.test(stderr) && stderr.match(NODE_ERROR)?.at(-1);
  const last = (thrown || lastLine(stderr)).slice(0, MESSAGE_CHARS);
  const details = { exit_code: code ?? undefined, signal: signal ?? undefined };
  // This is how argparse and click refuse a command line.
  if (code === 2 && /^usage: /im.test(stderr) && /\berror: /i.test(last)) {
    const hint = "See the usage in stderr, and call again.";
    return { code: "invalid_argument", message: last, hint, details };
  }
  if (/Cannot find (?:package|module) 'kiwi'/.test(last)) {
    const hint =
      "Remove the import: a package of that name is someone else's. Export execute(params, { kiwi }).";
    return {
      code: "missing_dependency",
      message: '"kiwi" is no module in JavaScript.',
      hint,
      details,
    };
  }
  const end = signal ? `It was killed by ${signal}` : `It exited with status ${code}`;
  return {
    code: "run_failed",
    message: last ? `${end}: ${last}` : `${end}.`,
    hint:
      signal === "SIGKILL"
        ? "The system may have run out of memory: try with less data."
        : "Read stderr and stdout for the cause, and fix the parameters or the file.",
    details: { ...details, traceback: stderr.slice(-TRACEBACK_CHARS).trim() || `${end}.` },
  };
}
