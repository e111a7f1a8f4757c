import { KiwiError } from "@kiwi/core/plugin";

/** Timers overflow above this, and then fire at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Does work with a signal that is aborted with `parent`, or with a `timeout` after `seconds`. */
export async function withDeadline<T>(
  parent: AbortSignal,
  seconds: number,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  parent.throwIfAborted();
  const controller = new AbortController();
  const follow = (): void => controller.abort(parent.reason);
  const expire = (): void =>
    controller.abort(
      new KiwiError({
        code: "timeout",
        message: `The server gave no complete answer within ${seconds} s.`,
        hint: "It may still have done the work. Pass _timeout to wait longer.",
      }),
    );
  const timer = setTimeout(expire, Math.min(seconds * 1000, LONGEST_TIMER_MS));
  parent.addEventListener("abort", follow);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    parent.removeEventListener("abort", follow);
  }
}

/** Stops waiting when the signal is aborted, for work that goes on without this caller. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const leave = (): void => reject(signal.reason);
    if (signal.aborted) leave();
    signal.addEventListener("abort", leave);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", leave));
  });
}
