import { shorten } from "@kiwi/util";
import { KiwiError } from "../contract/errors.js";
import type { CallOptions } from "../contract/kiwi.js";
import type { Library } from "../library/library.js";
import type { Semaphore } from "./semaphore.js";

export interface WritableLibrary extends Library {
  readOnly: boolean;
  options?: Pick<CallOptions, "client">;
  /** This instance's writers of each space queue here, and only the first waits for other processes. */
  writeQueues: Map<string, Semaphore>;
}

const LONGEST_CLIENT = 100;

/** The name under which a call's changes and activity are kept. A client chooses its own. */
export const clientOf = ({ options }: WritableLibrary): string | undefined =>
  options?.client && shorten(options.client, LONGEST_CLIENT);

export function refuseIfReadOnly({ readOnly }: WritableLibrary, what: string): void {
  if (!readOnly) return;
  throw new KiwiError({
    code: "forbidden",
    message: `This Kiwi is read-only, so it does not ${what}.`,
    hint: "Search and load still work. For the rest, use a server that is not read-only.",
  });
}
