import type { Endpoint, Failure, Input, Output } from "@kiwi/protocol";
import { post } from "./token.js";

const UNREACHABLE: Failure = {
  code: "unreachable",
  error: "Kiwi does not answer.",
  hint: "Start kiwi ui again in your terminal, and come back to this tab.",
};

/** Rejects with a `Failure`. */
export async function ask<Name extends Endpoint>(
  name: Name,
  input: Input<Name>,
  { signal, quick }: { signal?: AbortSignal; quick?: boolean } = {},
): Promise<Output<Name>> {
  const response = await post(quick ? `${name}?quick` : name, input, { signal }).catch(
    () => undefined,
  );
  const body = await response?.json().catch(() => undefined);
  if (body && response?.ok) return body;
  throw body?.code ? body : UNREACHABLE;
}
