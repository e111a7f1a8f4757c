import { appendFileSync, statSync } from "node:fs";
import { fitText, isRecord, jsonLength, shorten, truncate, withBigIntsAsText } from "@kiwi/util";
import { KiwiError, toKiwiError } from "../contract/errors.js";
import type { Reply } from "../contract/item.js";
import type { Scope } from "./scope.js";

const MOST_NOTICES = 12;
const NOTICE_CHARS = 600;

/** The fields that hold a caller's or an item's own values. A list of `inputs` only describes some. */
const holdsValues = (key: string, field: unknown): boolean =>
  key === "result" || ((key === "parameters" || key === "inputs") && isRecord(field));

/** Drops the fields that are null or empty text, at any depth but not among an item's values. */
export function tidy<T>(value: T): T {
  if (Array.isArray(value)) return value.map(tidy) as T;
  if (typeof value === "bigint") return String(value) as T;
  if (!isRecord(value) || "toJSON" in value) return value;
  const kept: Reply = {};
  for (const key of Object.keys(value)) {
    const field = value[key];
    if (field === undefined || key === "__proto__") continue;
    if (holdsValues(key, field)) kept[key] = key === "result" ? field : withBigIntsAsText(field);
    else if (field !== null && field !== "") kept[key] = tidy(field);
  }
  return kept as T;
}

function noticesOf(scope: Scope, own: unknown): string[] | undefined {
  const all = [...new Set([...(Array.isArray(own) ? own : []), ...scope.notices])];
  if (all.length === 0) return undefined;
  if (!scope.options.paged) return all;
  const shown = all.slice(0, MOST_NOTICES).map((notice) => shorten(notice, NOTICE_CHARS));
  const more = all.length - shown.length;
  return more > 0 ? [...shown, `${more} more notices were left out.`] : shown;
}

/** The reply as callers get it: tidy, with the call's notices, and with long text at its end. */
export function complete(scope: Scope, reply: Reply): Reply {
  const { notices, result, stdout, stderr, content, next_offset, ...short } = reply;
  const long = { result, stdout, stderr, content, next_offset };
  return tidy({ ...short, notices: noticesOf(scope, notices), ...long });
}

/** The start of a value, at any depth, so that its JSON has at most `room` characters. */
export function shrink(value: unknown, room: number): unknown {
  if (jsonLength(value) <= room) return value;
  if (typeof value === "string") return fitText(value, room);
  if (typeof value !== "object" || value === null) return null;
  let left = room - 2;
  if (Array.isArray(value)) {
    const count = value.findIndex((element) => {
      left -= jsonLength(element) + 1;
      return left < 0;
    });
    return count === 0 && room > 20 ? [shrink(value[0], room - 2)] : value.slice(0, count);
  }
  // The small fields stay whole, and the large ones share what is left.
  const fields = Object.entries(value).slice(0, Math.floor(room / 24));
  const bySize = fields
    .map((field) => ({ field, size: jsonLength(field) }))
    .sort((a, b) => a.size - b.size);
  const kept = new Map<string, unknown>();
  for (const [at, { field }] of bySize.entries()) {
    const overhead = jsonLength(field[0]) + 2;
    const share = Math.floor(left / (bySize.length - at)) - overhead;
    if (share < 4) continue;
    kept.set(field[0], shrink(field[1], share));
    left -= overhead + jsonLength(kept.get(field[0]));
  }
  return Object.fromEntries(
    fields.flatMap(([key]) => (kept.has(key) ? [[key, kept.get(key)]] : [])),
  );
}

/** Puts a reply that is too long into the job's output, and keeps only its start. */
export function spillToFile(scope: Scope, reply: Reply): Reply {
  const room = scope.limits.reply_chars;
  if (jsonLength(reply) <= room) return reply;
  let pointer: Reply = { truncated: true };
  if (!reply.output_path) {
    const { job_id, path } = scope.job.outputFile();
    appendFileSync(path, `${statSync(path).size > 0 ? "\n" : ""}${JSON.stringify(reply)}\n`);
    pointer = { truncated: true, job_id, output_path: path };
  }
  return { ...pointer, ...(shrink(reply, room - jsonLength(pointer)) as Reply), ...pointer };
}

/**
 * Ends a reply with as much of `content` as fits, and with `next_offset` if there is more.
 * `offsetAfter` says where the rest begins once so much has been given.
 */
export function withContent(
  scope: Scope,
  fields: Reply,
  { content, hasMore }: { content: string; hasMore?: boolean },
  offsetAfter: (given: string) => number,
): Reply {
  const room = scope.limits.reply_chars;
  const ending = (text: string, isAll: boolean): Reply => ({
    content: text,
    next_offset: isAll && !hasMore ? undefined : offsetAfter(text),
  });
  const whole = complete(scope, { ...fields, ...ending(content, true) });
  if (!scope.options.paged || (content.length < room && jsonLength(whole) <= room)) return whole;

  let short = complete(scope, { ...fields, content: undefined });
  const share = Math.max(room / 2, room - jsonLength(truncate(content, room)) - 100);
  if (jsonLength(short) > share)
    short = { ...(shrink(short, share - 20) as Reply), truncated: true };
  const text = fitText(content, room - jsonLength(short) - 50);
  return tidy({ ...short, ...ending(text, text.length === content.length) });
}

/** The error as callers get it: with a code, the call's notices, and no longer than a reply. */
export function completeError(scope: Scope, thrown: unknown): KiwiError {
  const cause = toKiwiError(thrown);
  let reply = complete(scope, cause.toJSON());
  if (scope.options.paged) reply = shrink(reply, scope.limits.reply_chars) as Reply;
  const { error, code: _code, hint, ...details } = reply;
  return new KiwiError({
    code: cause.code,
    message: String(error),
    hint: String(hint),
    details,
    cause: cause.cause,
  });
}
