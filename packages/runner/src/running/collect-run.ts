import type { Socket } from "node:net";
import { type Call, type Item, KiwiError, type Reply } from "@kiwi/core/plugin";
import { jsonLength } from "@kiwi/util";
import { parseJson } from "../output/printed-json.js";
import { reportProgress } from "../output/progress.js";
import { RunOutput } from "../output/run-output.js";
import type { SupervisedChild } from "../process/supervisor.js";
import { type Sink, Tail, waitForExit } from "../process/wait.js";
import type { Masker } from "../types.js";
import { Channel } from "./channel.js";
import {
  causedBy,
  type ExplainImport,
  failureOf,
  type PythonException,
  timedOut,
} from "./failure.js";

export interface RunSettings {
  mask: Masker;
  seconds: number;
  /** All of its standard input. */
  input: string;
  printsResult: boolean;
  /** On whose behalf it may call Kiwi, through its last two pipes. */
  item?: Item;
  /** For Kiwi's Python runner, which reports a result and an exception on two more pipes. */
  python?: { explainImport: ExplainImport };
}

const REPORT_BYTES = 2 * 1024 * 1024;

/** Waits for a started process, and gives the reply of its run or throws the error that explains it. */
export async function collectRun(
  call: Call,
  child: SupervisedChild,
  { mask, seconds, input, item, printsResult, python }: RunSettings,
): Promise<Reply> {
  const started = performance.now();
  child.process.stdin.end(input);
  const output = new RunOutput(call, mask);
  const { stdout, stderr, result } = output;
  const report = new Tail(REPORT_BYTES);
  const stopReporting = reportProgress(call, [stderr, stdout]);
  const sinks: Sink[] = python ? [stdout, stderr, result, report] : [stdout, stderr];
  const answers = python || item ? (child.outputs[sinks.length + 1] as Socket) : undefined;
  const deadline = Math.min(Date.now() + seconds * 1000, call.outer?.deadline ?? Infinity);
  const channel = answers && new Channel(call, item, answers, deadline);
  if (channel) sinks.push(channel);
  const onStop = (): void => channel?.stop();
  const exit = await waitForExit(child, sinks, { seconds, signal: call.signal, onStop });
  const duration_ms = Math.round(performance.now() - started);
  if ((await channel?.close()) && exit.code === 0) {
    call.notice("It ended without waiting for all of its calls to Kiwi, so some were cancelled.");
  }
  stopReporting();
  output.end();

  const exception = mask.value(parseJson(report.bytes.toString())) as PythonException | undefined;
  const failure =
    exit.stopped === "timeout"
      ? timedOut(seconds, mask.value(channel?.awaited))
      : failureOf(exit, stderr.tail, exception, python?.explainImport);
  if (failure && channel?.uncaught && !exit.stopped) {
    Object.assign(failure, mask.value(causedBy(channel.uncaught, failure)));
  } else if (failure && child.denialHint && !exit.stopped) {
    failure.hint = child.denialHint(exception?.message ?? stderr.tail) ?? failure.hint;
  }
  // Under a low limit, the traceback must leave room for the rest.
  const room = call.limits.reply_chars / 2;
  if (failure?.details?.traceback && jsonLength(failure) > room) {
    failure.details.traceback = String(failure.details.traceback).slice(-room / 4);
  }
  const confined = child.denialHint && { confined: true };
  const fields = {
    ...confined,
    ...(await output.fields({ ...failure, ...confined }, printsResult)),
  };
  if (exit.stopped === "abort") throw call.signal.reason;
  if (!failure) return { action: "run", duration_ms, ...fields };
  throw new KiwiError({ ...failure, details: { ...failure.details, duration_ms, ...fields } });
}
