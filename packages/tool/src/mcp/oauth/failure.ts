import type { Masker } from "@kiwi/runner";
import { isTimeout, messageOf } from "@kiwi/util";
import { OAuthError } from "@modelcontextprotocol/client";
import { networkFault } from "../../http/network-fault.js";
import { excerpt } from "../../text.js";

/** Why an exchange with the authorization server at `address` failed, as a sentence without secrets. */
export function describeFailure(error: unknown, address: string, mask: Masker): string {
  if (isTimeout(error)) return `${new URL(address).host} gave no answer in time.`;
  if (error instanceof TypeError && error.cause) return networkFault(error, address).diagnosis;
  const said = messageOf(error);
  // These quote a body that could not be read, in which tokens would not be recognised.
  const isUnreadable =
    error instanceof SyntaxError ||
    (error instanceof Error && "issues" in error) ||
    said.includes("Raw body:");
  if (isUnreadable) {
    const status = /^HTTP \d+/.exec(said)?.[0];
    return `The authorization server's answer was not OAuth${status ? ` (${status})` : ""}.`;
  }
  const code = error instanceof OAuthError && error.code !== said ? `${error.code}: ` : "";
  return excerpt(mask.text(code + said)).replace(/\.?$/, ".");
}
