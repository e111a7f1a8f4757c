import { isTimeout, timerDelay, untilAborted, withTimeout } from "@kiwi/util";
import type { Connection, Request, RequestOptions } from "./connection.js";
import type { Server, StartChild } from "./server.js";

/** Long enough for a server that installs itself first. */
const START_SECONDS = 60;

interface PoolEntry {
  key: string;
  opening: Promise<Connection>;
  connection?: Connection;
  cancel: AbortController;
  users: number;
  /** The paths of the tools that have used it. */
  files: Set<string>;
  /** How many calls in a row have timed out. */
  timeouts: number;
  /** Settles when it is known whether the server hangs. */
  probe?: Promise<void>;
  idle?: NodeJS.Timeout;
}

/** Keeps one connection for each server while it is in use. */
export class Pool {
  /** Also those that were replaced, and are still finishing a call or closing. */
  readonly #entries = new Set<PoolEntry>();

  constructor(
    private readonly startChild: StartChild,
    private readonly idleSeconds: number,
  ) {}

  async request(
    server: Server,
    request: Request,
    options: RequestOptions & { file: string },
    mayRepeat = true,
  ): Promise<Record<string, unknown>> {
    let entry = this.#entryFor(server);
    while (entry.probe) {
      await untilAborted(entry.probe, options.signal);
      entry = this.#entryFor(server);
    }
    entry.users++;
    entry.files.add(options.file);
    try {
      const connection = entry.connection ?? (await untilAborted(entry.opening, options.signal));
      const result = await (request.method === "tools/call"
        ? connection.tools.call(request.params ?? {}, options)
        : connection.request(request, options));
      entry.timeouts = 0;
      return result;
    } catch (error) {
      if (!isTimeout(error)) entry.timeouts = 0;
      else if (entry.connection) entry.probe ??= this.#replaceIfHung(entry, entry.connection);
      // Only a request that was refused for its session is sure to have done nothing.
      if (!mayRepeat || !entry.connection?.expired || !wasRefused(error)) throw error;
      return this.request(server, request, options, false);
    } finally {
      if (--entry.users === 0) this.#release(entry);
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#entries].map((entry) => this.#evict(entry)));
  }

  /** Closes the connections that only these files have used. A call under way may still finish. */
  async closeFor(paths: string[]): Promise<void> {
    const unused = [...this.#entries].filter(
      ({ files }) => paths.filter((path) => files.delete(path)).length > 0 && files.size === 0,
    );
    for (const { connection } of unused) if (connection) connection.isOpen = false;
    await Promise.all(unused.filter(({ users }) => users === 0).map((entry) => this.#evict(entry)));
  }

  /**
   * One slow call is no reason to lose a server's state, such as a browser's open pages. It hangs if
   * it answers nothing else either, or if the next call times out as well.
   */
  async #replaceIfHung(entry: PoolEntry, connection: Connection): Promise<void> {
    if (!(await connection.answers()) || ++entry.timeouts > 1) {
      // Calls that are still under way may finish on it. The last of them closes it.
      connection.isOpen = false;
      if (entry.users === 0) await this.#evict(entry);
    }
    entry.probe = undefined;
  }

  #entryFor(server: Server): PoolEntry {
    const key = JSON.stringify(server);
    const known = [...this.#entries].findLast((entry) => entry.key === key);
    if (known?.probe) return known;
    if (known && !known.cancel.signal.aborted && known.connection?.isOpen !== false) return known;
    if (known?.users === 0) void this.#evict(known);

    const cancel = new AbortController();
    const opening = withTimeout(cancel.signal, START_SECONDS, async (signal) => {
      const { openConnection } = await import("./open.js");
      entry.connection = await openConnection(server, this.startChild, signal);
      return entry.connection;
    });
    const entry: PoolEntry = { key, opening, cancel, users: 0, files: new Set(), timeouts: 0 };
    this.#entries.add(entry);
    return entry;
  }

  #release(entry: PoolEntry): void {
    if (!entry.connection?.isOpen) return void this.#evict(entry);
    const evictIfIdle = (): unknown => entry.users === 0 && this.#evict(entry);
    entry.idle ??= setTimeout(evictIfIdle, timerDelay(this.idleSeconds)).unref();
    entry.idle.refresh();
  }

  async #evict(entry: PoolEntry): Promise<void> {
    clearTimeout(entry.idle);
    entry.cancel.abort();
    await entry.opening.then((connection) => connection.close()).catch(() => {});
    this.#entries.delete(entry);
  }
}

const wasRefused = (error: unknown): boolean =>
  [400, 404].includes((error as { details?: { http_status: number } }).details?.http_status ?? 0);
