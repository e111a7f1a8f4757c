// What a caller is told when a server wants a sign-in.
import { type Call, isKiwiError, KiwiError, type Rights, type Space } from "@kiwi/core/plugin";
import type { Masker } from "@kiwi/runner";
import { shellWords } from "@kiwi/util";
import { asConfig, type Config } from "../../config.js";
import { variablesIn } from "../../template.js";
import type { Challenge } from "../server.js";
import { type Access, withheldError } from "./access.js";

/** What the command that signs in has to name. */
export interface Remedy {
  name: string;
  settings: Config;
  /** Whether `connect` wrote files under that name, and so knows the settings. */
  isConnected: boolean;
  space: Space;
  mask: Masker;
  /** A server may list its tools for anyone, and then connecting alone would not sign in. */
  isForced: boolean;
}

/** What the server asked for, if this error is its HTTP 401 or a failure to get past that. */
export const challengeIn = (error: unknown): Challenge | undefined =>
  isKiwiError(error) &&
  (error.details.http_status === 401 || error.details.reason === "refresh_failed")
    ? asConfig(error.details.challenge)
    : undefined;

function connectCommand(remedy: Remedy, more: string[]): string {
  const { name, settings, isConnected, space, mask } = remedy;
  const url = mask.text(String(settings.url));
  const hasVariables = variablesIn(url).length > 0;
  // A new `--url` would replace the files' other settings.
  const isWhole = url === settings.url && !hasVariables && !settings.headers;
  const address = isConnected && !isWhole ? [] : ["--url", url];
  if (hasVariables && !isConnected) address.push("--expand");
  const inUserSpace = space.name === "user" ? ["--location", "user"] : [];
  const place = space.projectPath ? ["--project", space.projectPath] : inUserSpace;
  return shellWords(["kiwi", "connect", name, ...address, ...more, ...place]);
}

/** Those held and those asked for. They are the server's text, and go into a command. */
function scopesFor({ stored }: Access, { scope }: Challenge): string[] {
  const all = `${stored?.tokens.scope ?? ""} ${scope ?? ""}`.split(" ");
  const plain = new Set(all.filter((each) => /^\w[\w.:/@*+=-]{0,200}$/.test(each)));
  return scope && plain.size > 0 ? ["--scope", [...plain].join(" ")] : [];
}

const withHint = ({ code, message, details }: KiwiError, hint: string): KiwiError =>
  new KiwiError({ code, message, hint, details });

/** Gives a refusal the one command that mends it. Any other error stays as it is. */
export function explainRefusal(
  error: unknown,
  call: Call,
  rights: Rights,
  access: Access,
  remedy: Remedy,
): unknown {
  if (!isKiwiError(error)) return error;
  const challenge: Challenge = asConfig(error.details.challenge);
  const lacksScope = challenge.error === "insufficient_scope";
  if (!challengeIn(error) && !lacksScope) return error;
  const wasSent = access.server.signIn !== undefined;
  if (access.stored && !wasSent) return withheldError(call, rights, access.file);

  const forced = remedy.isForced || lacksScope ? ["--sign-in"] : [];
  const scopes = lacksScope ? scopesFor(access, challenge) : [];
  const hint = `Tell the user, who can sign in at a terminal with: ${connectCommand(remedy, [...forced, ...scopes])}`;
  if (error.details.reason === "refresh_failed")
    return withHint(error, `${error.hint} If it lasts, t${hint.slice(1)}`);
  if (!wasSent && !challenge.resource_metadata) {
    const orKey =
      "If the server takes a key, pass auth or its header, and check that it is current.";
    return withHint(error, `${orKey} If not, t${hint.slice(1)}`);
  }
  const lack = lacksScope ? "does not cover this" : "has expired or was withdrawn";
  const diagnosis = wasSent ? `The sign-in ${lack}.` : "The server asks for a sign-in.";
  return new KiwiError({
    code: "unauthorized",
    message: `Cannot use the MCP server ${error.details.url}. ${diagnosis}`,
    hint,
    details: { ...error.details, diagnosis },
  });
}
