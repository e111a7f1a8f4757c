import { randomHex } from "@kiwi/util";
import type {
  OAuthClientProvider,
  OAuthServerInfo,
  OAuthTokens,
  StoredOAuthClientInformation,
} from "@modelcontextprotocol/client";

/** What the library has worked out so far in one sign-in. */
export interface Attempt {
  client?: StoredOAuthClientInformation;
  page?: URL;
  verifier?: string;
  resource?: string;
  tokens?: OAuthTokens;
}

/** Lends the library a memory, so that a sign-in which fails leaves nothing behind. */
export function providerFor(
  attempt: Attempt,
  redirectUrl: string,
  discovered: OAuthServerInfo,
): OAuthClientProvider & { state(): string } {
  const state = randomHex(16);
  const methods = discovered.authorizationServerMetadata?.token_endpoint_auth_methods_supported;
  const keep =
    <Key extends keyof Attempt>(key: Key) =>
    (value: Attempt[Key]): void => {
      attempt[key] = value;
    };
  return {
    redirectUrl,
    clientMetadata: {
      client_name: "Kiwi",
      redirect_uris: [redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: ["none", "client_secret_basic", "client_secret_post"].find(
        (method) => methods?.includes(method) ?? true,
      ),
    },
    // Its warnings quote the authorization server, which may repeat a secret.
    sdkLogger: {},
    state: () => state,
    discoveryState: () => discovered,
    clientInformation: () => attempt.client,
    saveClientInformation: keep("client"),
    tokens: () => undefined,
    saveTokens: keep("tokens"),
    redirectToAuthorization: keep("page"),
    codeVerifier: () => attempt.verifier ?? "",
    saveCodeVerifier: keep("verifier"),
    saveResourceUrl: keep("resource"),
  };
}
