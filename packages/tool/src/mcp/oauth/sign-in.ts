// One sign-in through the browser. The protocol is the client library's; this file stores nothing.
import { type ErrorCode, isKiwiError, KiwiError } from "@kiwi/core/plugin";
import { createMasker } from "@kiwi/runner";
import { isTimeout, randomHex, untilAborted, withTimeout } from "@kiwi/util";
import {
  auth,
  discoverOAuthServerInfo,
  type FetchLike,
  IssuerMismatchError,
  OAuthError,
  type OAuthServerInfo,
  RegistrationRejectedError,
  validateAuthorizationResponseIssuer,
} from "@modelcontextprotocol/client";
import { shownUrl } from "../../http/endpoint.js";
import type { OAuthSettings } from "../parameters.js";
import type { Challenge } from "../server.js";
import { type Callback, listenForCallback } from "./callback.js";
import { describeFailure } from "./failure.js";
import { type Attempt, providerFor } from "./provider.js";
import { EXCHANGE_SECONDS, fetchUntil, isRefusal } from "./refresh.js";
import { type SignIn, secretsOf } from "./store.js";

export interface SignInRequest {
  server: string;
  url: string;
  challenge: Challenge;
  given: OAuthSettings;
  /** The earlier sign-in to this address, whose settings hold unless others are given. */
  earlier?: SignIn;
  showPage(url: string): void | Promise<void>;
  /** How long the person has. */
  seconds: number;
  signal: AbortSignal;
}

const TRY_AGAIN = "Run the command again to start a new sign-in.";
const GIVE_CLIENT =
  "Register an application with the service, with the redirect URI http://127.0.0.1:PORT/callback. Then add --client-id ID --callback-port PORT, and --client-secret if it has one.";

const failed = (url: string, why: string, hint = TRY_AGAIN, code: ErrorCode = "unauthorized") =>
  new KiwiError({
    code,
    message: `Not signed in to ${shownUrl(url)}. ${why} Nothing was stored.`,
    hint,
  });

const isSecure = ({ protocol, hostname }: URL): boolean =>
  protocol === "https:" ||
  (protocol === "http:" && /^(?:127(?:\.\d+){3}|\[::1\]|(?:.+\.)?localhost)$/.test(hostname));

/** Gives nothing for a server that shows no sign of OAuth, and so wants some other key. */
export async function signIn(request: SignInRequest): Promise<SignIn | undefined> {
  const { url, given, earlier, signal } = request;
  const { client_secret, ...settings } = { ...keptSettings(earlier, given), ...given };
  const flow = new Flow(request, settings, clientFor(settings.client_id, client_secret, earlier));
  let callback: Callback | undefined;
  try {
    const discovered = await flow.discover();
    callback = await listenForCallback(settings);
    const signedIn = await flow.authorize(discovered, callback);
    await callback.close("You are signed in. Close this page, and go back to the terminal.");
    return signedIn;
  } catch (thrown) {
    const error = signal.aborted
      ? failed(url, "The sign-in was interrupted.", TRY_AGAIN, "cancelled")
      : flow.explain(thrown);
    await callback?.close(error?.message ?? "");
    if (error) throw error;
    return undefined;
  }
}

function keptSettings(earlier: SignIn | undefined, given: OAuthSettings): OAuthSettings {
  const { redirect_uri, ...others } = earlier?.settings ?? {};
  return given.callback_port || !redirect_uri ? others : { ...others, redirect_uri };
}

/** Without an id the library registers anew, since the port differs each time. */
function clientFor(id?: string, secret?: string, earlier?: SignIn): Attempt["client"] {
  if (!id) return undefined;
  // It names its issuer, so the library shows its secret to no other.
  const isKnown = secret === undefined && earlier?.client.client_id === id;
  return isKnown ? earlier.client : { client_id: id, client_secret: secret };
}

class Flow {
  readonly #attempt: Attempt;
  #discovered: OAuthServerInfo | undefined;
  #code = "";

  constructor(
    private readonly request: SignInRequest,
    private readonly settings: SignIn["settings"],
    client: Attempt["client"],
  ) {
    this.#attempt = { client };
  }

  async discover(): Promise<OAuthServerInfo> {
    const { url, challenge } = this.request;
    const { resource_metadata: named } = challenge;
    const resourceMetadataUrl = named ? new URL(named) : undefined;
    this.#discovered = await this.#exchange((fetchFn) =>
      discoverOAuthServerInfo(url, { resourceMetadataUrl, fetchFn }),
    );
    if (isSecure(new URL(url))) return this.#discovered;
    throw failed(url, "Its token would travel unencrypted.", "Use its https:// address.");
  }

  async authorize(discovered: OAuthServerInfo, callback: Callback): Promise<SignIn> {
    const { url, server, challenge } = this.request;
    const { settings } = this;
    const attempt = this.#attempt;
    const metadata = discovered.authorizationServerMetadata;
    const provider = providerFor(attempt, callback.url, discovered);
    const scope = settings.scope ?? challenge.scope;
    await this.#exchange((fetchFn) => auth(provider, { serverUrl: url, scope, fetchFn }));

    const answer = await this.#visit(attempt.page, callback);
    if (answer.get("state") !== provider.state())
      throw failed(url, "The answer had the wrong state, so it belongs to another sign-in.");
    const iss = answer.get("iss") ?? undefined;
    const refusal = answer.get("error");
    if (refusal !== null) {
      // Words from another issuer are not repeated.
      const expectedIssuer = metadata?.issuer;
      validateAuthorizationResponseIssuer({ iss, expectedIssuer, issParameterSupported: false });
      throw new OAuthError(refusal, answer.get("error_description") ?? refusal);
    }
    this.#code = answer.get("code") ?? "";
    await this.#exchange((fetchFn) =>
      auth(provider, { serverUrl: url, scope, fetchFn, authorizationCode: this.#code, iss }),
    );
    const { client, tokens, resource, page } = attempt;
    if (!client || !tokens?.access_token)
      throw failed(url, "The authorization server gave no token.");
    return {
      id: randomHex(8),
      url,
      server,
      authorization_server: discovered.authorizationServerUrl,
      metadata,
      resource,
      client,
      settings,
      tokens: { ...tokens, scope: tokens.scope ?? page?.searchParams.get("scope") ?? undefined },
      received_at: Date.now(),
    };
  }

  explain(error: unknown): KiwiError | undefined {
    const { url, challenge } = this.request;
    const { client, page } = this.#attempt;
    const { authorizationServerMetadata: metadata, resourceMetadata } = this.#discovered ?? {};
    const isOAuth = challenge.resource_metadata ?? resourceMetadata ?? metadata ?? page;
    if (!isOAuth && !(error instanceof IssuerMismatchError)) return undefined;
    if (isKiwiError(error)) return error;

    const mask = createMasker([...secretsOf(this.#attempt), ["code", this.#code]]);
    const why = describeFailure(error, this.#discovered?.authorizationServerUrl ?? url, mask);
    const cannotRegister = !client && metadata && !metadata.registration_endpoint;
    if (cannotRegister || error instanceof RegistrationRejectedError)
      return failed(url, `Kiwi could not register itself. ${why}`, GIVE_CLIENT);
    if (isRefusal(error)) return failed(url, `The sign-in was refused: ${why}`);
    const isUnreachable = isTimeout(error) || error instanceof TypeError;
    return failed(url, why, TRY_AGAIN, isUnreachable ? "unavailable" : "unauthorized");
  }

  async #visit(page: URL | undefined, callback: Callback): Promise<URLSearchParams> {
    const { url, showPage, seconds, signal } = this.request;
    if (!page || !isSecure(page)) {
      const hint = "Tell those who run the server.";
      throw failed(url, "The page that it names for signing in is no https:// address.", hint);
    }
    await showPage(page.href);
    return withTimeout(signal, seconds, (limit) => untilAborted(callback.answer, limit)).catch(
      () => {
        throw failed(
          url,
          `The sign-in was not finished within ${seconds} s.`,
          TRY_AGAIN,
          "timeout",
        );
      },
    );
  }

  #exchange<T>(work: (fetchFn: FetchLike) => Promise<T>): Promise<T> {
    return withTimeout(this.request.signal, EXCHANGE_SECONDS, (limit) => work(fetchUntil(limit)));
  }
}
