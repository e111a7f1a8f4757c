// `load` with `from`, where it lists or installs.
import { jsonLength } from "@kiwi/util";
import type { Reply } from "../contract/item.js";
import type { LoadArguments, SourceReply } from "../contract/kiwi.js";
import { identityOf } from "../library/handlers.js";
import { spaceNamed } from "../library/library.js";
import { installFromSource, listSource } from "../sharing/sources/install-from.js";
import { complete, shrink, spillToFile } from "./replies.js";
import type { Scope } from "./scope.js";

/** What is not installed comes with the first page, and takes at most a third of it. */
function page(scope: Scope, listed: SourceReply, { offset = 0, limit }: LoadArguments): Reply {
  const room = scope.options.paged ? scope.limits.reply_chars : Infinity;
  const skipped = offset > 0 ? [] : (shrink(listed.skipped, room / 3) as unknown[]);
  const more = offset > 0 ? 0 : listed.skipped.length - skipped.length;
  if (more > 0)
    scope.notices.add(`${more} more are not installed: kiwi install --list names them.`);
  const total = listed.items.length;
  const reply = complete(scope, { ...listed, items: [], skipped, total });
  const rest = complete(scope, {
    items: listed.items.slice(offset, limit && offset + limit),
  }).items;
  const items = shrink(rest, room - jsonLength(reply) - 50) as unknown[];
  const next = offset + items.length;
  return { ...reply, items, ...(next < total && { next_offset: next }) };
}

export async function loadFrom(scope: Scope, from: string, request: LoadArguments): Promise<Reply> {
  const { type, id, destination, force } = request;
  const names = id === "*" ? [] : [{ type, id }];
  if (!destination) return page(scope, await listSource(scope, from, names), request);

  const space = spaceNamed(scope, destination);
  const installed = await installFromSource(scope, space, { from, names, force });
  const [first] = names[0] ? installed.items : [];
  const one = first && { ...first, ...identityOf(scope.handlers.get(first.type), first.id) };
  const reply = { ...one, ...installed, status: "loaded", destination };
  const whole = complete(scope, { ...reply, total: installed.items.length });
  return scope.options.paged ? spillToFile(scope, whole) : whole;
}
