// What an entry costs beside its contents.
const OVERHEAD_BYTES = 400;

/** Forgets the least recently used values once they take more than `capacity` bytes. */
export class SizedCache<T> {
  readonly #capacity: number;
  readonly #entries = new Map<string, [value: T, bytes: number]>();
  #bytes = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  remember(key: string, compute: () => [value: T, bytes: number]): T {
    let entry = this.#entries.get(key);
    if (entry) {
      this.#entries.delete(key);
    } else {
      entry = compute();
      this.#bytes += entry[1] + OVERHEAD_BYTES;
      this.#evict();
    }
    this.#entries.set(key, entry);
    return entry[0];
  }

  clear(): void {
    this.#entries.clear();
    this.#bytes = 0;
  }

  #evict(): void {
    for (const [key, [, bytes]] of this.#entries) {
      if (this.#bytes <= this.#capacity) return;
      this.#entries.delete(key);
      this.#bytes -= bytes + OVERHEAD_BYTES;
    }
  }
}
