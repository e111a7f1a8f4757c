import { posix } from "node:path";
import { foldCase } from "@kiwi/util";
import * as z from "zod";
import { checkArguments } from "../../contract/arguments.js";
import type { ItemRef, Reply } from "../../contract/item.js";
import type { ActivityEntry } from "../../contract/kiwi.js";
import { parseSince } from "../../contract/since.js";
import { keyOf } from "../../formats/lockfile.js";
import { spaceNamed } from "../../library/library.js";
import { findEntry } from "../../library/resolve.js";
import { refuseIfReadOnly } from "../../writing/writable-library.js";
import type { Scope } from "../scope.js";
import { isUse } from "./record.js";

/** How far back "most used" looks, so that it takes no longer after months of heavy use. */
const RECENT_ENTRIES = 5_000;

const text = z.string().optional();
export const question = z.strictObject({ type: text, since: text });
const listQuestion = question.extend({ id: text, here: z.boolean().optional() });

/** The record from a date or an age on, newest first. */
export async function entriesSince(scope: Scope, since?: string): Promise<Iterable<ActivityEntry>> {
  const { activity, notices } = scope;
  const start = since === undefined ? undefined : new Date(parseSince(since)).toISOString();
  await activity.flush();
  if (!scope.readOnly) activity.prune();
  if (!activity.isOn) notices.add("Activity is off, so nothing is added to the record.");
  return activity.entries(notices, start);
}

/** Tells the calls about an item, by any name that `load` takes. The record has its bare id. */
async function callsAbout(scope: Scope, name: string, only?: string) {
  const ids = new Map<string | undefined, string>();
  for (const type of scope.handlers.types.filter((each) => !only || each === only)) {
    // A name that several items share is their id already.
    const entry = await findEntry(scope, type, name, { anyCase: true }).catch(() => undefined);
    if (entry) ids.set(type, entry.id);
  }
  // An item that is gone can no longer be found by its folder.
  const { base, name: stem } = posix.parse(name);
  const names = ids.size === 0 && name.includes("/") ? [name, base, stem] : [name];
  return ({ type, id, moved_from }: ActivityEntry): boolean => {
    const wanted = [...names, ids.get(type) ?? name].map(foldCase);
    return [id, moved_from].some((each) => each && wanted.includes(foldCase(String(each))));
  };
}

export async function listActivity(scope: Scope, input: Reply): Promise<Reply> {
  const { type, id, since, here } = checkArguments(listQuestion, input, "activity");
  const project = here && spaceNamed(scope, "project").key;
  const isAbout = id ? await callsAbout(scope, id, type) : undefined;
  const entries: ActivityEntry[] = [];
  for (const entry of await entriesSince(scope, since)) {
    if (project && entry.project !== project) continue;
    if (type && entry.type !== type) continue;
    if (isAbout && !isAbout(entry)) continue;
    const { format, listed, ...shown } = entry as ActivityEntry & Reply;
    entries.push(shown);
  }
  return { entries };
}

export async function forgetActivity(scope: Scope): Promise<Reply> {
  refuseIfReadOnly(scope, "empty the record of activity");
  await scope.activity.forget();
  return { status: "forgotten" };
}

/**
 * The items that were loaded or run most of late, of this project and the other spaces, the most
 * used first. Some may be gone or held by now.
 */
export async function mostUsed(scope: Scope): Promise<(ItemRef & { uses: number })[]> {
  const { activity, notices, job } = scope;
  if (!activity.isOn) return [];
  await activity.flush();
  const counts = new Map<string, ItemRef & { uses: number }>();
  let seen = 0;
  for (const entry of activity.entries(notices)) {
    const { type, id, source, project } = entry;
    if (seen++ >= RECENT_ENTRIES) break;
    if (!isUse(entry) || !type || !id) continue;
    if (source === "project" && project !== job.record.project) continue;
    const item = counts.get(keyOf(entry)) ?? { type, id, uses: 0 };
    counts.set(keyOf(entry), item);
    item.uses++;
  }
  return [...counts.values()].sort((a, b) => b.uses - a.uses);
}
