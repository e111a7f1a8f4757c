/** Lets a number of holders in at once, and the rest in the order in which they came. */
export class Semaphore {
  private readonly waiting = new Set<() => void>();

  constructor(private free: number) {}

  get isFull(): boolean {
    return this.free === 0;
  }

  /** Resolves with the function that gives the slot back. */
  async take(signal: AbortSignal): Promise<() => void> {
    signal.throwIfAborted();
    if (this.free > 0) this.free--;
    else await this.turn(signal);
    return () => {
      const [next] = this.waiting;
      if (next) next();
      else this.free++;
    };
  }

  private turn(signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.waiting.delete(leave);
        signal.removeEventListener("abort", leave);
        if (signal.aborted) reject(signal.reason);
        else resolve();
      };
      this.waiting.add(leave);
      signal.addEventListener("abort", leave);
    });
  }
}

export type Queue = Pick<Semaphore, "isFull" | "take">;

/** A queue with one more slot: that of a holder who waits for those that it lets in. */
export function withOwnSlot(shared: Queue): Queue {
  const own = new Semaphore(1);
  return {
    get isFull() {
      return own.isFull && shared.isFull;
    },
    async take(signal) {
      signal.throwIfAborted();
      if (!own.isFull) return own.take(signal);
      const waiting = new AbortController();
      const leave = (): void => waiting.abort(signal.reason);
      signal.addEventListener("abort", leave);
      const turns = [own, shared].map((queue) => queue.take(waiting.signal));
      try {
        const first = await Promise.race(turns);
        // Both may have come at once.
        for (const turn of turns) turn.then((release) => release !== first && release(), ignore);
        return first;
      } finally {
        signal.removeEventListener("abort", leave);
        waiting.abort();
      }
    },
  };
}

const ignore = (): void => {};
