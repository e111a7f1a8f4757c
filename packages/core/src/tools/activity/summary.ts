import { compareText, foldCase, oneLine } from "@kiwi/util";
import { checkArguments } from "../../contract/arguments.js";
import type { Entry, Reply } from "../../contract/item.js";
import type { ActivityEntry, ActivitySummary, Tally } from "../../contract/kiwi.js";
import { writableSpaces } from "../../library/library.js";
import { listEntries } from "../../library/list.js";
import { type Address, revisionsOf } from "../../library/revisions.js";
import type { Scope } from "../scope.js";
import { entriesSince, question } from "./operations.js";
import { isUse, USES } from "./record.js";

/** Counts things by a key. They come newest first, so each keeps its latest form. */
class Tallies<About extends object> {
  readonly #byKey = new Map<string, About & Tally>();

  add(key: string, time: string, about: About): void {
    const tally = this.#byKey.get(key) ?? { ...about, count: 0, last: time };
    this.#byKey.set(key, tally);
    tally.count++;
  }

  largestFirst(): (About & Tally)[] {
    return [...this.#byKey.values()].sort((a, b) => b.count - a.count);
  }
}

/** Gives the present item that a call was about, under whatever name it had then. */
function itemFinder(scope: Scope, items: Entry[]): (call: ActivityEntry) => Entry | undefined {
  const spaces = writableSpaces(scope);
  const keyOf = ({ space, type, id }: Address): string => `${space} ${type} ${foldCase(id)}`;
  const known = new Map<string, Entry | undefined>();
  for (const item of items) {
    const space = spaces.find(({ name }) => name === item.space.name)?.key ?? "";
    for (const id of item.aliases) {
      const alias = keyOf({ ...item, space, id });
      known.set(alias, known.get(alias) ?? item);
    }
    known.set(keyOf({ ...item, space }), item);
  }
  function at(address: Address): Entry | undefined {
    const key = keyOf(address);
    if (known.has(key)) return known.get(key);
    known.set(key, undefined);
    const movedTo = revisionsOf(scope, address)[0]?.about.movedTo;
    known.set(key, movedTo && at(movedTo));
    return known.get(key);
  }
  return ({ type = "", id = "", source, project }) => {
    if (!scope.handlers.find(type)) return undefined;
    // A call that failed names no source.
    return spaces
      .filter(({ name, key }) => name === (source ?? name) && (name === "user" || key === project))
      .map(({ key }) => at({ space: key, type, id: String(id) }))
      .find(Boolean);
  };
}

export async function summarizeActivity(scope: Scope, input: Reply): Promise<ActivitySummary> {
  const { type: only, since } = checkArguments(question, input, "the summary");
  const here = scope.job.record.project;
  const calls = await entriesSince(scope, since);
  const spaces = writableSpaces(scope).map(({ name }) => name);
  const items = await listEntries(scope, { type: only && scope.handlers.get(only).type, spaces });
  const itemOf = itemFinder(scope, items);

  const unused = new Set(items);
  const days = new Map<string, ActivitySummary["days"][number]>();
  const uses = new Tallies<{ type: string; id: string; source: string }>();
  const failures = new Tallies<Pick<ActivityEntry, "action" | "type" | "id" | "outcome">>();
  const searches = new Tallies<{ query: string }>();
  for (const call of calls) {
    const { time, action, type, id, outcome, query, results, project } = call;
    if (only && type !== only) continue;
    const item = USES.includes(action) ? itemOf(call) : undefined;
    if (item) unused.delete(item);
    if (here && project !== here) continue;

    const day = time.slice(0, 10);
    const ofDay = days.get(day) ?? { day, calls: 0, failures: 0 };
    days.set(day, ofDay);
    ofDay.calls++;
    if (outcome !== "ok") {
      const failure = { action, type, id, outcome };
      failures.add(JSON.stringify(failure), time, failure);
      ofDay.failures++;
    } else if (item && isUse(call)) {
      uses.add(item.path, time, { type: item.type, id: item.id, source: item.space.name });
    } else if (results === 0 && typeof query === "string" && query.trim() !== "*") {
      searches.add(foldCase(oneLine(query)), time, { query });
    }
  }
  return {
    calls: [...days.values()].reduce((sum, day) => sum + day.calls, 0),
    days: [...days.values()].sort((a, b) => compareText(a.day, b.day)),
    most_used: uses.largestFirst(),
    never_used: [...unused]
      .sort((a, b) => a.updatedAt - b.updatedAt)
      .map(({ type, id, space, updatedAt }) => ({
        ...{ type, id, source: space.name },
        updated_at: new Date(updatedAt).toISOString(),
      })),
    failures: failures.largestFirst(),
    empty_searches: searches.largestFirst(),
  };
}
