/** Stops waiting for `work`, which goes on. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
    work.then(resolve, reject);
  });
}

export async function within<T>(ms: number, work: Promise<T>, complaint: string): Promise<T> {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(new Error(complaint)), ms);
  try {
    return await untilAborted(work, late.signal);
  } finally {
    clearTimeout(timer);
  }
}
