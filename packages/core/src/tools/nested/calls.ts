import { shorten } from "@kiwi/util";
import type { NestedCalls, NestedOptions, Terms } from "../../contract/call.js";
import { KiwiError, toKiwiError } from "../../contract/errors.js";
import type { Item, Reply } from "../../contract/item.js";
import { keyOf } from "../../formats/lockfile.js";
import { termsOf } from "../../library/guards.js";
import { findEntry } from "../../library/resolve.js";
import { Semaphore, withOwnSlot } from "../../writing/semaphore.js";
import type { Scope } from "../scope.js";
import type { Nesting } from "./nesting.js";
import { ownSourceOf } from "./own-source.js";

export type NestedOperation = keyof NestedCalls;

const DEEPEST = 8;
/** Of one run's calls. Others wait, so that a burst of them leaves the server time for its clients. */
const MOST_AT_ONCE = 64;
/** Well below the longest text that V8 can hold. */
const REPLY_CHARS = 100_000_000;
const LINK_CHARS = 100;

/** The error with the items that led to it. One from further down has them already. */
function withChain(thrown: unknown, chain: string[]): KiwiError {
  const error = toKiwiError(thrown);
  if (error.details.call_chain) return error;
  const { code, message, hint, details } = error;
  const needsOuter = code === "confirmation_required" && hint.includes("_confirm");
  return new KiwiError({
    code,
    message: `${chain.join(" → ")}: ${message}`,
    hint: needsOuter
      ? "The code has to pass _confirm, and so has each call in the chain before it. If that is what the user wants, call again with _confirm: true."
      : `${details.traceback ? `In ${chain.at(-1)}: ` : ""}${hint}`,
    details: { ...details, call_chain: chain },
    cause: error.cause,
  });
}

function linkFor(operation: NestedOperation, { type, id }: Reply): string {
  const link = operation === "search" ? operation : `${type}:${id}`;
  return shorten(link, LINK_CHARS);
}

function checkPlace({ call }: Scope, chain: string[], { project_path }: Reply): void {
  if (chain.length > DEEPEST) {
    const isCycle = new Set(chain).size < chain.length;
    throw new KiwiError({
      code: "too_large",
      message: `Calls nest ${DEEPEST} deep at most.`,
      hint: isCycle
        ? "An item calls itself: give it a case in which it stops, or use a loop."
        : "Have one script call the others in turn.",
    });
  }
  if (project_path && project_path !== call.projectPath) {
    throw new KiwiError({
      code: "forbidden",
      message: "A call from code stays in the project of its run.",
      hint: "Leave out project_path.",
    });
  }
}

/** A project can have a script with the name of one that the user's code relies on. */
async function withUsersCopy(scope: Scope, input: Reply): Promise<Reply> {
  const { action, type, id, location } = input;
  if (action !== "run" || location || typeof id !== "string") return input;
  const own = await findEntry(scope, String(type), id, { spaces: ["user"] }).catch(() => {});
  return own ? { ...input, location: "user" } : input;
}

/** The operations for an item's code, on terms that are never wider than those of its run. */
export async function nestedCalls(scope: Scope, item: Item | Terms): Promise<NestedCalls> {
  const { nesting: outer, options, job } = scope;
  const terms = "rights" in item ? item : await termsOf(scope, item);
  const { rights } = terms;
  const source = rights.confinement && ownSourceOf(scope, terms);
  const isOffline = rights.confinement?.network === false;
  const nesting: Nesting = {
    chain: [...(outer?.chain ?? []), keyOf(item)],
    scope: {
      spaces: scope.spaces,
      guards: source ? [source.guard, ...scope.guards] : scope.guards,
      limits: { ...scope.limits, reply_chars: REPLY_CHARS },
      runQueue: scope.isRunning ? withOwnSlot(scope.runQueue) : scope.runQueue,
    },
    isConfirmed: !!scope.isConfirmed,
    firstForeign: outer?.firstForeign ?? (rights.standing === "own" ? undefined : keyOf(item)),
    isInReach: source?.has,
    networkCommand:
      outer?.networkCommand ?? (isOffline ? `${rights.approveCommand} --net` : undefined),
  };
  const atOnce = new Semaphore(MOST_AT_ONCE);

  async function perform(
    operation: NestedOperation,
    given: Reply,
    { signal = job.signal, deadline = outer?.deadline }: NestedOptions,
  ): Promise<Reply> {
    checkPlace(scope, nesting.chain, given);
    const { project_path: _project, ...asked } = given;
    // The code may have written or removed files since the run last looked.
    scope.fresh.clear();
    const input = source
      ? await source.narrow(operation, asked)
      : await (terms.space === "user" ? withUsersCopy(scope, asked) : asked);
    const release = await atOnce.take(signal);
    const reply = await scope
      .invokeNested(
        operation,
        input,
        { ...nesting, deadline },
        {
          caller: "agent",
          client: options.client,
          signal,
        },
      )
      .finally(release);
    if (reply.truncated && reply.output_path) {
      throw new KiwiError({
        code: "too_large",
        message: `Its reply has more than ${REPLY_CHARS} characters.`,
        hint: "Have it write a file, and return the path.",
      });
    }
    // Code seldom reads notices, and those of an action are meant for whoever started it.
    if (operation === "execute")
      for (const notice of (reply.notices as string[] | undefined) ?? []) scope.notices.add(notice);
    return source ? { ...reply, notices: undefined, backlinks: undefined } : reply;
  }

  const method =
    (operation: NestedOperation) =>
    (input: Reply, given: NestedOptions = {}): Promise<Reply> =>
      perform(operation, input, given).catch((thrown) => {
        const error = withChain(thrown, [...nesting.chain, linkFor(operation, input)]);
        if (source) delete error.details.notices;
        throw error;
      });
  return { search: method("search"), load: method("load"), execute: method("execute") };
}
