import { isUtf8 } from "node:buffer";
import { createMasker, type Masker } from "@kiwi/runner";
import { attempt, isRecord, withoutUndefined } from "@kiwi/util";
import { extractWWWAuthenticateParams, type FetchLike } from "@modelcontextprotocol/client";
import { asConfig } from "../../config.js";
import { shownUrl } from "../../http/endpoint.js";
import type { Fault } from "../../http/network-fault.js";
import type { Challenge, RemoteServer } from "../server.js";
import { describeFailure } from "./failure.js";
import { hasExpired, isRefusal, refresh } from "./refresh.js";
import { type SignIn, type SignInStore, secretsOf } from "./store.js";

/** A server may still repeat a token that has been replaced. */
const MASKED_SECRETS = 30;

const CANCELLED = '"method":"notifications/cancelled"';

const messageIn = (
  init?: RequestInit,
): { id?: unknown; params?: { requestId?: unknown } } | undefined =>
  attempt(() => JSON.parse(String(init?.body)));

/** Many servers send `/mcp` on to `/mcp/`. */
function isSameAddress(a: string | URL, b: string | URL): boolean {
  const [one, other] = [a, b].map((address) => {
    const { origin, pathname, search } = new URL(address);
    return origin + pathname.replace(/\/$/, "") + search;
  });
  return one === other;
}

/**
 * Sends one connection's requests with the stored sign-in. The transports' own `authProvider` would
 * refresh without a lock, and would take the token along to any path that the host redirects to.
 */
export class Authorizer {
  /** Hides each token that this connection has held. */
  mask: Masker = createMasker([]);

  #secrets: [label: string, secret: string][] = [];
  #challenge: Challenge = {};
  #refreshError: unknown;
  #signIn: SignIn | undefined;
  readonly #refreshes = new Set<Promise<void>>();
  /** The ids of requests that were cancelled, which must not go out once a refresh has ended. */
  readonly #cancelled = new Set<unknown>();
  readonly #closed = new AbortController();

  constructor(private readonly server: RemoteServer) {}

  readonly fetch: FetchLike = async (url, init) => {
    const store = this.server.signIn?.store;
    // An SSE server names the address for its messages itself.
    const isMessage = this.server.transport === "sse" && init?.method === "POST";
    const response =
      store && (isMessage || isSameAddress(url, this.server.url))
        ? await this.#sendSignedIn(store, url, init)
        : await fetch(url, init);
    if (response.status === 401 || response.status === 403) {
      const { resourceMetadataUrl, scope, error } = extractWWWAuthenticateParams(response);
      const resource_metadata = resourceMetadataUrl?.href;
      this.#challenge = this.mask.value(withoutUndefined({ resource_metadata, scope, error }));
    }
    return response;
  };

  /** A server's answer without the tokens, also in a `blob` of text, which is saved as a file. */
  masked<T>(answer: T): T {
    if (this.#secrets.length === 0) return answer;
    const masked = this.mask.value(answer);
    const { content = [], contents = [] } = asConfig(masked);
    for (const block of [content, contents].flat().map(asConfig)) {
      const holder = isRecord(block.resource) ? block.resource : block;
      const bytes = typeof holder.blob === "string" && Buffer.from(holder.blob, "base64");
      if (bytes && isUtf8(bytes))
        holder.blob = Buffer.from(this.mask.text(bytes.toString())).toString("base64");
    }
    return masked;
  }

  /** Adds to a refusal what the server asked for, and why no new token could be had. */
  explain(fault: Fault): Fault & { challenge?: Challenge } {
    if (fault.reason !== "unauthorized") return fault;
    const asked = Object.keys(this.#challenge).length > 0 ? { challenge: this.#challenge } : {};
    const [error, signIn] = [this.#refreshError, this.#signIn];
    if (error && signIn && fault.http_status === 401 && !isRefusal(error)) {
      const address = signIn.metadata?.token_endpoint ?? signIn.authorization_server;
      return {
        reason: "refresh_failed",
        diagnosis: `The sign-in could not be renewed. ${describeFailure(error, address, this.mask)}`,
        hint: "The sign-in is kept, and the call did nothing. Try again in a moment.",
        ...asked,
      };
    }
    return { ...fault, ...asked };
  }

  /** Settles once the answer to any refresh has been stored. */
  async close(): Promise<void> {
    this.#closed.abort();
    await Promise.all(this.#refreshes);
  }

  async #sendSignedIn(
    store: SignInStore,
    url: string | URL,
    init?: RequestInit,
  ): Promise<Response> {
    const notice = String(init?.body).includes(CANCELLED) ? messageIn(init) : undefined;
    if (notice) this.#cancelled.add(notice.params?.requestId);
    const held = this.#read(store);
    // Ending a session is not worth a refresh.
    if (!held || init?.method === "DELETE") return this.#send(held, url, init);
    if (hasExpired(held)) return this.#send(await this.#renew(store, held, init), url, init);
    const response = await this.#send(held, url, init);
    if (response.status !== 401) return response;
    const renewed = await this.#renew(store, held, init);
    if (!renewed || renewed.received_at === held.received_at) return response;
    // A request that was refused for its token has done nothing.
    await response.body?.cancel().catch(() => {});
    return this.#send(renewed, url, init);
  }

  async #send(signIn: SignIn | undefined, url: string | URL, init?: RequestInit) {
    const headers = new Headers(init?.headers);
    if (signIn) headers.set("Authorization", `Bearer ${signIn.tokens.access_token}`);
    const response = await fetch(url, { ...init, headers, redirect: "manual" });
    const { status } = response;
    const location = status >= 300 && status < 400 && response.headers.get("location");
    const target = location && attempt(() => new URL(location, url));
    if (!target || isSameAddress(target, url)) return response;
    // Without a Location, the library cannot follow it.
    await response.body?.cancel().catch(() => {});
    const statusText = "Redirect not followed";
    return new Response(`It points to ${shownUrl(this.mask.text(target.href))}.`, {
      status,
      statusText,
    });
  }

  /** The sign-in as it is afterwards, which is the old one if it could not be refreshed. */
  async #renew(store: SignInStore, used: SignIn, init?: RequestInit): Promise<SignIn | undefined> {
    this.#refreshError = undefined;
    const done = refresh(store, used, this.#closed.signal).catch((error: unknown) => {
      this.#refreshError = error;
    });
    this.#refreshes.add(done);
    await done;
    this.#refreshes.delete(done);
    const id = messageIn(init)?.id;
    if (id !== undefined && this.#cancelled.delete(id)) throw new Error("It was cancelled.");
    return this.#read(store);
  }

  #read(store: SignInStore): SignIn | undefined {
    this.#signIn = store.read();
    const isNew = ([, secret]: [string, string]): boolean =>
      !this.#secrets.some(([, known]) => known === secret);
    const added = secretsOf(this.#signIn ?? {}).filter(isNew);
    if (added.length > 0) {
      this.#secrets = [...this.#secrets, ...added].slice(-MASKED_SECRETS);
      this.mask = createMasker(this.#secrets);
    }
    return this.#signIn;
  }
}
