import { withTimeout } from "@kiwi/util";
import {
  type FetchLike,
  OAuthError,
  OAuthErrorCode,
  refreshAuthorization,
} from "@modelcontextprotocol/client";
import type { SignIn, SignInStore } from "./store.js";

/** For one exchange with an authorization server. */
export const EXCHANGE_SECONDS = 30;

const PASSING: string[] = [
  OAuthErrorCode.ServerError,
  OAuthErrorCode.TemporarilyUnavailable,
  OAuthErrorCode.TooManyRequests,
];

/**
 * Whether the authorization server said no, so that trying again would not help. The library reports
 * any body that is not OAuth's as `server_error`, with the status in front.
 */
export const isRefusal = (error: unknown): boolean =>
  error instanceof OAuthError &&
  (!PASSING.includes(error.code) || /^HTTP 40[01]:/.test(error.message));

export const fetchUntil =
  (signal: AbortSignal): FetchLike =>
  (url, init) =>
    fetch(url, { ...init, signal });

export const hasExpired = ({ tokens: { expires_in }, received_at }: SignIn): boolean =>
  !!expires_in && Date.now() >= received_at + expires_in * 1000;

/**
 * Replaces the tokens of `used`, unless another process or call has done so. A failure leaves them
 * as they are. `signal` ends only the wait for a turn: a refresh token may work once, so the answer
 * to a request that was sent is always awaited and stored.
 */
export async function refresh(
  store: SignInStore,
  used: SignIn,
  signal: AbortSignal,
): Promise<void> {
  const refreshToken = used.tokens.refresh_token;
  if (!refreshToken) return;
  // A process that slept through its turn is given another, and must not ask twice.
  let renewed: SignIn | undefined;
  await store.update(async (current) => {
    if (current?.id !== used.id || current.received_at !== used.received_at) return undefined;
    renewed ??= await withTimeout(undefined, EXCHANGE_SECONDS, async (limit) => {
      const tokens = await refreshAuthorization(current.authorization_server, {
        metadata: current.metadata,
        clientInformation: current.client,
        resource: current.resource,
        refreshToken,
        fetchFn: fetchUntil(limit),
      });
      const scope = tokens.scope ?? current.tokens.scope;
      return { ...current, tokens: { ...tokens, scope }, received_at: Date.now() };
    });
    return renewed;
  }, signal);
}
