import type { OuterRun } from "../../contract/call.js";
import { KiwiError } from "../../contract/errors.js";
import type { Entry, WritableSpaceName } from "../../contract/item.js";
import type { Scope } from "../scope.js";

/** What a call that an item's code makes takes over from the run of that item. */
export interface Nesting extends OuterRun {
  /** The items that led to it as `type:id`, the outermost first. */
  chain: string[];
  /** In place of the Kiwi's own. */
  scope: Pick<Scope, "spaces" | "guards" | "limits" | "runQueue">;
  /** Whether the call that started that item had `_confirm`. */
  isConfirmed: boolean;
  /** The outermost item of the chain that is not the user's own. */
  firstForeign?: string;
  /** For confined code: whether an item is from the same source. */
  isInReach?(entry: Entry): Promise<boolean>;
}

export function checkWritable({ nesting }: Scope, space: WritableSpaceName): void {
  if (nesting?.isInReach) {
    throw new KiwiError({
      code: "forbidden",
      message: "Confined code cannot change the library.",
      hint: "Return the text, so that the caller can save it.",
    });
  }
  if (space !== "user" || !nesting?.firstForeign) return;
  throw new KiwiError({
    code: "forbidden",
    message: `Only the user's own code can write to the user space, and ${nesting.firstForeign} is not.`,
    hint: 'Write to the location "project", or return the text so that the caller can save it.',
  });
}

export async function withinReach<T>(
  { nesting }: Scope,
  all: T[],
  entryOf: (one: T) => Entry,
): Promise<T[]> {
  const isInReach = nesting?.isInReach;
  if (!isInReach) return all;
  const verdicts = await Promise.all(all.map((one) => isInReach(entryOf(one))));
  return all.filter((_, at) => verdicts[at]);
}
