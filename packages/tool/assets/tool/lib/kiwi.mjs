// The `kiwi` that a JavaScript tool is given. It sends calls on one pipe and reads the answers on
// another. A line is a call's number, a space and JSON; a number alone cancels that call.
import { once } from "node:events";
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { toJson } from "./json.mjs";

const [CALLS, ANSWERS] = [3, 4];

/** A call that failed. `code` and `hint` are the reply's, and `details` has its other fields. */
class KiwiError extends Error {
  name = "kiwi.Error";

  constructor(message, { code = "run_failed", hint = "", ...details } = {}) {
    super(message);
    Object.assign(this, { code, hint, details });
  }
}

/** @type {Map<number, { resolve: Function, reject: Function }>} */
const waiting = new Map();
/** @type {WeakMap<Error, number>} */
const failedCalls = new WeakMap();
let sent = 0;
/** @type {{ calls: Socket, answers: Socket } | undefined} */
let pipes;

/** Only a call under way keeps the process alive. */
function forget(number) {
  waiting.delete(number);
  if (waiting.size === 0) pipes.answers.unref().emit("idle");
}

function receive(line) {
  const space = line.indexOf(" ");
  const number = Number(line.slice(0, space));
  const { reply, error } = JSON.parse(line.slice(space));
  if (reply) waiting.get(number)?.resolve(reply);
  else {
    const { error: message, ...fields } = error;
    waiting.get(number)?.reject(new KiwiError(message, fields));
  }
}

function open() {
  const calls = new Socket({ fd: CALLS, readable: false }).unref();
  const answers = new Socket({ fd: ANSWERS, writable: false });
  createInterface({ input: answers }).on("line", receive);
  return { calls, answers };
}

async function call(operation, input, { signal } = {}) {
  signal?.throwIfAborted();
  const json = toJson([operation, input]);
  const number = ++sent;
  pipes ??= open();
  const cancel = () => {
    pipes.calls.write(`${number}\n`);
    waiting.get(number).reject(signal.reason);
  };
  try {
    return await new Promise((resolve, reject) => {
      waiting.set(number, { resolve, reject });
      signal?.addEventListener("abort", cancel);
      pipes.answers.ref();
      pipes.calls.write(`${number} ${json}\n`);
    });
  } catch (error) {
    if (error instanceof KiwiError) {
      // It was made where the answer came in, which says nothing of who asked.
      Error.captureStackTrace(error, call);
      failedCalls.set(error, number);
    }
    throw error;
  } finally {
    signal?.removeEventListener("abort", cancel);
    forget(number);
  }
}

const execute = (action, type, id, parameters, options) =>
  call("execute", { action, type, id, parameters }, options);

/** docs/calling-kiwi.md describes it. */
export const kiwi = {
  search: (query, more, options) =>
    call("search", typeof query === "object" ? { ...query, ...more } : { query, ...more }, options),
  load: (type, id, more, options) => call("load", { type, id, ...more }, options),
  execute,
  async run(type, id, inputs, options) {
    const reply = await execute("run", type, id, inputs, options);
    return "result" in reply ? reply.result : (reply.content ?? reply.stdout ?? null);
  },
  Error: KiwiError,
};

/** Waits for the calls that the tool did not wait for, so that a forgotten `await` loses no write. */
export async function settled() {
  while (waiting.size > 0) {
    await once(pipes.answers, "idle");
    await new Promise(setImmediate);
  }
}

// An error that ends the process is then told with its code and its hint.
process.on("uncaughtExceptionMonitor", (error) => {
  if (failedCalls.has(error)) pipes.calls.write(`${failedCalls.get(error)} uncaught\n`);
});
