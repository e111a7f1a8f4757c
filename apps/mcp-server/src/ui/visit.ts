import type { CallOptions, Kiwi } from "@kiwi/core";
import { type Call, type Entry, KiwiError, toKiwiError } from "@kiwi/core/plugin";
import type { Trust } from "@kiwi/trust";

import type { ItemAddress, Space } from "./protocol.js";

/** What lasts from request to request. */
export interface Services {
  kiwi: Kiwi;
  guard: Trust;

  projectPath?: string;
}

/** One request of the page. */
export interface Visit extends Services {
  /** These name no client, so looking is not recorded, counts as no use and teaches nothing. */
  reading: CallOptions;
}

/** A change is recorded, and goes on to its end when its tab is closed. */
export const WRITING: CallOptions = { caller: "person", client: "ui" };

export const PAGE_SIZE = 30;

export const withCall = <T>({ kiwi, reading }: Visit, work: (call: Call) => Promise<T>) =>
  kiwi.withCall({}, work, reading);

export const entryAt = (call: Call, { type, id, source }: ItemAddress): Promise<Entry> =>
  call.get(type, id, source && { spaces: [source] }).catch((error) => {
    // The core takes a missing id with such a character for a model's pattern. Here it is a name.
    if (toKiwiError(error).code !== "invalid_argument" || !/[*?[\]]/.test(id)) throw error;
    throw new KiwiError({
      code: "not_found",
      message: `No ${type} is named "${id}".`,
      hint: "It may have been moved or deleted.",
    });
  });

export const locationOf = ({ source }: ItemAddress): Space | undefined =>
  source === "builtin" ? undefined : source;
