import { KiwiError, toText } from "@kiwi/core/plugin";
import { asConfig } from "../config.js";

/** An address with everything that is sent to it to prove who is calling. */
export interface Endpoint {
  url: string;
  headers: Record<string, string>;
}

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const NOT_IN_A_HEADER = /[^\t\x20-\x7e\x80-\xff]/;

const invalid = (message: string, hint: string): KiwiError =>
  new KiwiError({ code: "invalid_argument", message, hint });

/** Checks an address and its headers, and turns `auth` or a password in the address into one. */
export function endpointOf(
  address: string,
  given: Record<string, string>,
  auth: Record<string, string>,
): Endpoint {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw invalid(
      `"${shownUrl(address)}" is not an HTTP address.`,
      "Give a whole URL that starts with http:// or https://.",
    );
  }
  const entries = [...basicAuth(url), ...Object.entries(given), ...authHeader(auth)];
  url.username = "";
  url.password = "";
  const byName = new Map(entries.map((entry) => [entry[0].toLowerCase(), checked(entry)]));
  return { url: url.href, headers: Object.fromEntries(byName.values()) };
}

function checked([name, value]: [string, string]): [string, string] {
  if (HEADER_NAME.test(name) && !NOT_IN_A_HEADER.test(value.trim())) return [name, value.trim()];
  throw invalid(
    `The header ${JSON.stringify(name)} holds a line break or another character that HTTP forbids.`,
    "Remove it from the header's name or value.",
  );
}

function basicAuth({ username, password }: URL): [string, string][] {
  if (!username && !password) return [];
  // Latin-1 holds the bytes that the percent signs stand for.
  const bytes = Buffer.from(unescape(`${username}:${password}`), "latin1");
  return [["Authorization", `Basic ${bytes.toString("base64")}`]];
}

function authHeader(auth: Record<string, string>): [string, string][] {
  if (Object.keys(auth).length === 0) return [];
  const type = auth.type?.toLowerCase();
  if (type === "none") return [];
  if (type === "bearer" && auth.token) return [["Authorization", `Bearer ${auth.token.trim()}`]];
  if (type === "api_key" && auth.key) return [[auth.header || "X-API-Key", auth.key]];
  throw invalid(
    "auth is incomplete or of an unknown type.",
    'Use {"type": "bearer", "token": …} or {"type": "api_key", "header": …, "key": …}. token_env or key_env names a variable instead.',
  );
}

/** The same `auth`, with the variable that `token_env` or `key_env` names as a template. */
export function withAuthVariables(auth: unknown): Record<string, unknown> {
  const { token_env, key_env, ...rest } = asConfig(auth);
  const reference = (key: string, name: unknown): object => {
    const variable = toText(name);
    if (!variable) return {};
    if (/^[A-Za-z_]\w*$/.test(variable)) return { [key]: `\${${variable}}` };
    throw invalid(
      `${key}_env is not the name of a variable.`,
      `Give a name such as MY_API_KEY there, or the secret itself as ${key}.`,
    );
  };
  return { ...rest, ...reference("token", token_env), ...reference("key", key_env) };
}

/** An address for a message, without a password or the values of its query. */
export const shownUrl = (address: string): string =>
  address
    .slice(0, 500)
    .replace(/^([^/]*\/\/)[^/?#]*@/, "$1")
    .replace(/([?&][^=&]*=)[^&]*/g, "$1***");
