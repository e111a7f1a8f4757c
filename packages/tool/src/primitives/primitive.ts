import { type Call, KiwiError, type Reply, type Rights } from "@kiwi/core/plugin";
import { type Controls, resultReply } from "@kiwi/runner";
import { isTimeout, withTimeout } from "@kiwi/util";
import type { Chain } from "../chain.js";
import type { Tool } from "../definition.js";
import type { Engine } from "../engine.js";

/** One run of a tool, once its chain is known and its parameters are checked. */
export interface Run {
  call: Call;
  engine: Engine;
  chain: Chain;
  tool: Tool;
  /** The code that a runtime is to run, if the tool is or has any. */
  script?: Tool;
  /** The called file. */
  file: Tool;
  path: string;
  controls: Controls;
  /** Those of the called file, which its executors share. */
  rights: Rights;
}

/** The code at the end of a chain. */
export interface Primitive {
  /** The capabilities that this run uses, whether or not a file declares them. */
  uses(run: Run): string[];
  perform(run: Run): Promise<Reply>;
}

/** The reply of a run that is a request to a server, which has `seconds` to answer. */
export async function requestReply(
  call: Call,
  seconds: number,
  work: (signal: AbortSignal) => Promise<Reply>,
): Promise<Reply> {
  try {
    return await resultReply(() => withTimeout(call.signal, seconds, work));
  } catch (error) {
    if (call.signal.aborted || !isTimeout(error)) throw error;
    throw new KiwiError({
      code: "timeout",
      message: `The server gave no complete answer within ${seconds} s.`,
      hint: "It may still have done the work. Pass _timeout to wait longer.",
    });
  }
}
