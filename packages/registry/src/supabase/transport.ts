import { KiwiError } from "@kiwi/core/plugin";
import type { SupabaseClient, SupabaseClientOptions } from "@supabase/supabase-js";
import { diagnoseAnswer, diagnosed, diagnoseFailure } from "./diagnosis.js";

/** Files take longer on the way than questions do. */
const TRANSFERS = /\/rest\/v1\/(?!rpc\/)|\/rpc\/kiwi_(publish|adopt|fetch)$/;
const TRANSFER_FACTOR = 6;
/** Requests that must not be sent twice. */
const ONCE_ONLY = /\/auth\/v1\/|\/rpc\/kiwi_(create|manage)_\w+$/;

/** A server may close an idle connection just as it is used again, without being down. */
const wasDropped = ({ cause }: { cause?: NodeJS.ErrnoException }): boolean =>
  ["ECONNRESET", "EPIPE", "UND_ERR_SOCKET"].includes(cause?.code ?? "");

type Realtime = SupabaseClientOptions<"public">["realtime"];

/** Requests to one Supabase project, each with a deadline and, if it fails, a diagnosis. */
export class Transport {
  readonly #underWay = new Set<AbortController>();

  constructor(
    readonly url: string,
    private readonly key: string | undefined,
    private readonly timeoutMs: number,
  ) {}

  /** A client that keeps no session and starts no timer. */
  async client(fetch: typeof globalThis.fetch = this.send): Promise<SupabaseClient> {
    const key = this.#checkedKey();
    const { createClient } = await import("@supabase/supabase-js");
    return createClient(this.url, key, {
      auth: { persistSession: false, autoRefreshToken: false, detectSessionInUrl: false },
      // Node 20 has no WebSocket, and the client asks for one though Kiwi never subscribes.
      realtime: { transport: class {} } as unknown as Realtime,
      global: { fetch },
    });
  }

  readonly send = async (input: string | URL | Request, init?: RequestInit): Promise<Response> => {
    const headers = new Headers(init?.headers);
    headers.set("apikey", this.#checkedKey());
    const controller = new AbortController();
    const allowed = this.timeoutMs * (TRANSFERS.test(String(input)) ? TRANSFER_FACTOR : 1);
    const late = (): void => controller.abort(diagnosed(this.url, "slow", `${allowed / 1000} s`));
    const deadline = setTimeout(late, allowed);
    this.#underWay.add(controller);
    let response: Response;
    let body: string;
    try {
      // A redirect would carry the keys to another host.
      const { signal } = controller;
      const attempt = (): Promise<Response> =>
        fetch(input, { ...init, headers, signal, redirect: "manual" });
      response = await attempt().catch((error) =>
        wasDropped(error) && !ONCE_ONLY.test(String(input)) ? attempt() : Promise.reject(error),
      );
      body = await response.text();
    } catch (error) {
      throw controller.signal.reason ?? diagnoseFailure(this.url, error);
    } finally {
      clearTimeout(deadline);
      this.#underWay.delete(controller);
    }
    const fault = diagnoseAnswer(this.url, response.status, body);
    if (fault) throw fault;
    return new Response(body || null, response);
  };

  /** Ends the requests that nobody waits for any more, so that the process can end. */
  close(): void {
    for (const controller of this.#underWay) {
      controller.abort(
        new KiwiError({ code: "cancelled", message: "Kiwi is closing.", hint: "Try again." }),
      );
    }
  }

  #checkedKey(): string {
    if (!/^https?:/.test(this.url)) throw diagnosed(this.url, "not_supabase", "it is no URL");
    if (!this.key) throw diagnosed(this.url, "no_key");
    if (!fitsHeader(this.key)) throw diagnosed(this.url, "wrong_key", "it has stray characters");
    return this.key;
  }
}

export const fitsHeader = (text: string): boolean => /^[!-~]+$/.test(text);
