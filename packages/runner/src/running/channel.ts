// The two pipes on which a run's code calls Kiwi. A line is a call's number, a space and JSON:
// `[operation, arguments]` one way, `{reply}` or `{error}` the other. A number alone cancels that
// call, and `uncaught` after it says that the code ends because of its error.
import type { Writable } from "node:stream";
import {
  type Call,
  type Item,
  KiwiError,
  type KiwiErrorOptions,
  type NestedCalls,
  type Reply,
  toKiwiError,
} from "@kiwi/core/plugin";
import { attempt, isRecord, parseWithBigInts, shorten, toJson } from "@kiwi/util";
import type { Sink } from "../process/wait.js";
import { summaryOf } from "./failure.js";

export const CHANNEL_PIPES = 2;

const NEWLINE = 10;
/** Enough of a line for its number. */
const HEAD_BYTES = 20;
const REMEMBERED_ERRORS = 100;
const NAMED_CALLS = 3;

export class Channel implements Sink {
  /** The error of a call, which the code did not catch. */
  uncaught: KiwiErrorOptions | undefined;
  /** Some of the calls that were under way when it was stopped, as `type:id`. */
  awaited: string[] = [];
  readonly #names = new Map<number, string>();
  readonly #open = new Map<number, { controller: AbortController; ended: Promise<void> }>();
  readonly #errors = new Map<number, KiwiErrorOptions>();
  #calls: Promise<NestedCalls> | undefined;
  #parts: Buffer[] = [];
  #bytes = 0;
  #isStopped = false;

  constructor(
    private readonly call: Call,
    private readonly item: Item | undefined,
    private readonly answers: Writable,
    private readonly deadline: number,
  ) {
    answers.on("error", () => {});
  }

  write(bytes: Buffer): undefined {
    let from = 0;
    for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, from)) {
      this.#keep(bytes.subarray(from, end));
      this.#takeLine();
      from = end + 1;
    }
    this.#keep(bytes.subarray(from));
  }

  /** Cancels the calls that are under way, and takes no more. */
  stop(): void {
    if (!this.#isStopped) this.awaited = [...new Set(this.#names.values())].slice(0, NAMED_CALLS);
    this.#isStopped = true;
    for (const { controller } of this.#open.values()) controller.abort();
  }

  /** Waits until nothing is left of its calls, and says how many it had to cancel. */
  async close(): Promise<number> {
    const open = [...this.#open.values()];
    const wanted = open.filter(({ controller }) => !controller.signal.aborted).length;
    this.stop();
    this.answers.destroy();
    await Promise.all(open.map(({ ended }) => ended));
    return wanted;
  }

  #keep(part: Buffer): void {
    if (this.#bytes <= this.call.limits.request_bytes) this.#parts.push(part);
    this.#bytes += part.length;
  }

  #takeLine(): void {
    const isWhole = this.#bytes <= this.call.limits.request_bytes;
    const line = Buffer.concat(this.#parts, isWhole ? undefined : HEAD_BYTES).toString();
    [this.#parts, this.#bytes] = [[], 0];
    const [head, digits] = /^(\d{1,15})(?: |$)/.exec(line) ?? [];
    if (!head || this.#isStopped) return;
    const [number, json] = [Number(digits), line.slice(head.length)];
    if (json === "") this.#open.get(number)?.controller.abort();
    else if (json === "uncaught") this.uncaught = this.#errors.get(number);
    else if (!this.#open.has(number)) {
      const controller = new AbortController();
      const ended = this.#answer(number, isWhole ? json : undefined, controller.signal);
      this.#open.set(number, { controller, ended });
    }
  }

  async #answer(number: number, json: string | undefined, signal: AbortSignal): Promise<void> {
    const answer = await this.#perform(number, json, signal)
      .then((reply) => toJson({ reply }))
      .catch((thrown) => {
        const error = toKiwiError(thrown);
        this.#errors.set(number, summaryOf(error));
        const [oldest = number] = this.#errors.keys();
        if (this.#errors.size > REMEMBERED_ERRORS) this.#errors.delete(oldest);
        return toJson({ error: error.toJSON() });
      });
    this.#open.delete(number);
    this.#names.delete(number);
    if (!signal.aborted) this.answers.write(`${number} ${answer}\n`);
  }

  async #perform(number: number, json: string | undefined, signal: AbortSignal): Promise<Reply> {
    const { call, item, deadline } = this;
    if (json === undefined) {
      throw new KiwiError({
        code: "too_large",
        message: `A call of ${item?.type}:${item?.id} is over the limit of ${call.limits.request_bytes} bytes.`,
        hint: "Send it in parts, or raise limits.request_bytes in config.yaml.",
      });
    }
    this.#calls ??= item && call.nested(item);
    const calls = await this.#calls;
    const request = attempt(() => parseWithBigInts(json));
    const [operation, input] = Array.isArray(request) ? request : [];
    if (!calls || !Object.hasOwn(calls, operation) || !isRecord(input)) {
      throw new KiwiError({
        code: "unsupported",
        message: calls ? "That is not a call." : "Items of this type cannot call Kiwi.",
        hint: 'Use search, load, run or execute of "kiwi", in a script or a tool.',
      });
    }
    if (input.id) this.#names.set(number, shorten(`${input.type}:${input.id}`, 100));
    return calls[operation as keyof NestedCalls](input, { signal, deadline });
  }
}
