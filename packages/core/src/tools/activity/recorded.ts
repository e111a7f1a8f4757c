import { timeOfRevision } from "@kiwi/store";
import { attempt, isRecord } from "@kiwi/util";
import { toKiwiError } from "../../contract/errors.js";
import type { Reply } from "../../contract/item.js";
import type { ActivityEntry } from "../../contract/kiwi.js";
import { toList } from "../../contract/values.js";
import { keyOf } from "../../formats/lockfile.js";
import { type Address, revisionsOf } from "../../library/revisions.js";
import { clientOf } from "../../writing/writable-library.js";
import type { Operation, Scope } from "../scope.js";

type About = Pick<ActivityEntry, "action" | "type" | "id" | "source" | "query" | "results">;

/** What a call was about. It has no reply if it failed. */
type Describe = (input: Reply, reply?: Reply) => About[];

const text = (value: unknown): string | undefined =>
  typeof value === "string" ? value : undefined;

const itemOf = (action: string, named: Reply): About => ({
  action,
  type: text(named.type),
  id: text(named.id),
  source: text(named.source),
});

export const aboutSearch: Describe = ({ query, queries, type, id }, reply) => [
  {
    ...itemOf("search", { type, id }),
    query: text(query) ?? toList(queries).join("\n"),
    results: (reply?.results as unknown[] | undefined)?.length,
  },
];

export const aboutLoad: Describe = (input, reply) =>
  input.destination && Array.isArray(reply?.items)
    ? aboutItems("install")(input, reply)
    : [itemOf("load", reply?.id ? reply : input)];

export const aboutExecute: Describe = (input, reply) => [
  itemOf(text(input.action) ?? "execute", reply?.id ? reply : input),
];

/** For a command that changes several items: an entry for each. */
export const aboutItems =
  (action: string): Describe =>
  (input, reply) => {
    if (!reply) return [itemOf(action, input)];
    const items = reply.status !== "listed" && Array.isArray(reply.items) ? reply.items : [];
    return items
      .filter((item) => isRecord(item) && item.changed !== false)
      .map((item) => itemOf(action, item));
  };

/** The id that a move, or its undoing, took from an item. The call may have named it by an alias. */
function formerId(scope: Scope, call: About, since: number): string | undefined {
  const { action, type, id, source } = call;
  if (action !== "move" && action !== "restore") return undefined;
  const space = scope.spaces.find(({ name }) => name === source)?.key;
  if (!space || !type || !id) return undefined;
  const changeTo = (address: Address) => {
    const [last] = revisionsOf(scope, address);
    return last && Date.parse(timeOfRevision(last.revision) ?? "") >= since
      ? last.about
      : undefined;
  };
  const here = { space, type, id };
  // An undoing is noted only under the id that the item leaves.
  const left = revisionsOf(scope, here).find(({ about }) => about.movedTo)?.about.movedTo;
  const isBack = left && changeTo(left)?.movedTo?.id === id;
  const former = (changeTo(here)?.movedFrom ?? (isBack ? left : undefined))?.id;
  return former === id ? undefined : former;
}

/** The operation, with its calls in the record. Of their arguments, only names and queries get there. */
export function recorded(describe: Describe, operation: Operation): Operation {
  const record = async (scope: Scope, input: Reply, client: string): Promise<Reply> => {
    const start = performance.now();
    const startedAt = Date.now();
    const add = (outcome: string, reply?: Reply): void => {
      const time = new Date().toISOString();
      const duration_ms = Math.round(performance.now() - start);
      const { project } = scope.job.record;
      const { projectPath, caller } = scope.call;
      const { asked } = scope;
      const search =
        asked && Array.isArray(reply?.results)
          ? { asked, listed: reply.results.map(keyOf) }
          : undefined;
      for (const about of describe(input, reply)) {
        const moved_from = reply && attempt(() => formerId(scope, about, startedAt));
        const entry = { time, ...about, moved_from, client, outcome, duration_ms, project };
        scope.activity.add(entry, { projectPath, isByHand: caller === "person", search });
      }
    };
    try {
      const reply = await operation(scope, input);
      add("ok", reply);
      return reply;
    } catch (error) {
      add(toKiwiError(error).code);
      throw error;
    }
  };
  return (scope, input) => {
    const client = clientOf(scope);
    if (!client || !scope.activity.isOn || scope.readOnly) return operation(scope, input);
    return record(scope, input, client);
  };
}
