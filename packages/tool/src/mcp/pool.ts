import { unlessAborted, withDeadline } from "../deadline.js";
import type { Connection, Request, RequestOptions } from "./connection.js";
import type { Server, StartChild } from "./server.js";

/** Long enough for a server that installs itself first. */
const START_SECONDS = 60;

interface Slot {
  key: string;
  opening: Promise<Connection>;
  connection?: Connection;
  giveUp: AbortController;
  users: number;
  idle?: NodeJS.Timeout;
}

/** Keeps one connection for each server while it is in use. */
export class Pool {
  readonly #startChild: StartChild;
  readonly #idleMs: number;
  readonly #keys = new WeakMap<Server, string>();
  readonly #current = new Map<string, Slot>();
  /** Also those that were replaced, and are still finishing a call or closing. */
  readonly #all = new Set<Slot>();

  constructor(startChild: StartChild, idleSeconds: number) {
    this.#startChild = startChild;
    this.#idleMs = idleSeconds * 1000;
  }

  async request(
    server: Server,
    request: Request,
    options: RequestOptions,
    mayRepeat = true,
  ): Promise<Record<string, unknown>> {
    const slot = this.#slotFor(server);
    slot.users++;
    try {
      const connection = slot.connection ?? (await unlessAborted(slot.opening, options.signal));
      return await connection.request(request, options);
    } catch (error) {
      // Only a request that was turned away at the door is sure to have done nothing.
      if (!mayRepeat || !slot.connection?.expired || !isTurnedAway(error)) throw error;
      return this.request(server, request, options, false);
    } finally {
      if (--slot.users === 0) this.#release(slot);
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#all].map((slot) => this.#retire(slot)));
  }

  #slotFor(server: Server): Slot {
    const key = this.#keys.get(server) ?? JSON.stringify(server);
    this.#keys.set(server, key);
    const known = this.#current.get(key);
    if (known && known.connection?.isOpen !== false) return known;
    if (known?.users === 0) void this.#retire(known);

    const giveUp = new AbortController();
    const opening = withDeadline(giveUp.signal, START_SECONDS, async (signal) => {
      const { openConnection } = await import("./open.js");
      slot.connection = await openConnection(server, this.#startChild, signal);
      return slot.connection;
    });
    const slot: Slot = { key, opening, giveUp, users: 0 };
    this.#current.set(key, slot);
    this.#all.add(slot);
    return slot;
  }

  #release(slot: Slot): void {
    if (!slot.connection?.isOpen) return void this.#retire(slot);
    slot.idle ??= setTimeout(() => slot.users === 0 && this.#retire(slot), this.#idleMs).unref();
    slot.idle.refresh();
  }

  async #retire(slot: Slot): Promise<void> {
    if (this.#current.get(slot.key) === slot) this.#current.delete(slot.key);
    clearTimeout(slot.idle);
    slot.giveUp.abort();
    await slot.opening.then((connection) => connection.close()).catch(() => {});
    this.#all.delete(slot);
  }
}

const isTurnedAway = (error: unknown): boolean =>
  [400, 404].includes((error as { details?: { http_status: number } }).details?.http_status ?? 0);
