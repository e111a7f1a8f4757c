import { parse, sep } from "node:path";
import type { HistoryReply } from "@kiwi/core";
import { KiwiError } from "@kiwi/core/plugin";
import { reveal } from "@kiwi/trust";
import { search } from "./finding.js";
import type { Change, Input, ItemAddress, Output, Space } from "./protocol.js";
import { file } from "./reading.js";
import { entryAt, locationOf, type Visit, WRITING, withCall } from "./visit.js";

/** How far a file's time may lie from the end of the call that wrote it. */
const SAME_SAVE_MS = 2_000;
const CHANGES = "create update move restore link unlink install upgrade".split(" ");

const actionOn = (action: string, address: ItemAddress, parameters = {}) => ({
  ...{ action, parameters, type: address.type, id: address.id },
  location: locationOf(address),
});

/** Replaces a whole file, its header too, unless somebody has saved it since it had that hash. */
export async function save(visit: Visit, request: Input<"save">): Promise<Output<"save">> {
  const { text, hash, ...address } = request;
  const now = await file(visit, address);
  if (now.hash !== hash) {
    throw new KiwiError({
      code: "conflict",
      message: `${now.path} was saved by somebody else since you opened it.`,
      hint: "Nothing was overwritten. Compare the two texts, and save again.",
    });
  }
  // `content` is only what stands below the header, which an empty file does not have.
  const edit = now.text ? { replace: { old: now.text, new: text } } : { content: text };
  const parameters = { ...edit, expected_hash: hash, ...(address.file && { file: address.file }) };
  const saved = await visit.kiwi.execute(actionOn("update", address, parameters), WRITING);
  return { hash: String(saved.hash), notices: saved.notices };
}

export async function history(visit: Visit, address: ItemAddress): Promise<Output<"history">> {
  const reply = await visit.kiwi.execute(actionOn("history", address), visit.reading);
  const { revisions = [], versions = [], notices } = reply as HistoryReply;
  return { revisions, versions, notices };
}

export async function diff(visit: Visit, request: Input<"diff">): Promise<Output<"diff">> {
  const { type, id, revision } = request;
  const location = locationOf(request);
  const { items } = await visit.kiwi.diff({ type, id, revision, location }, visit.reading);
  return { diff: reveal(items[0]?.diff ?? "") };
}

/** The id, behind as many of its folders as tell the file at `path` from its namesakes. */
const nameOf = (visit: Visit, address: ItemAddress, path: string, asked: string): Promise<string> =>
  withCall(visit, async (call) => {
    const { dir, name } = parse(path);
    const folders = dir.split(sep).slice(0, name === address.id ? undefined : -1);
    const longer = folders.map((_, at) => [...folders.slice(-at - 1), address.id].join("/"));
    for (const id of [...(asked.includes("/") ? [asked] : []), address.id, ...longer]) {
      const entry = await entryAt(call, { ...address, id }).catch(() => undefined);
      if (entry?.path === path) return id;
    }
    return address.id;
  });

/** Gives the item's address afterwards, which is another one if a move was undone. */
export async function restore(visit: Visit, request: Input<"restore">): Promise<Output<"restore">> {
  const action = actionOn("restore", request, { revision: request.revision });
  const reply = await visit.kiwi.execute(action, WRITING);
  const source = reply.source as Space;
  const address = { type: request.type, id: reply.id, source };
  const id = await nameOf(visit, address, String(reply.path), request.id);
  return { id, source, notices: reply.notices };
}

/** By the files' own times, so that an editor's saves and a pull are among them. */
export async function changes(visit: Visit, page: Input<"changes">): Promise<Output<"changes">> {
  const found = await search(visit, { query: "", sort: "recent", ...page });
  const oldest = found.results.at(-1)?.updated_at.slice(0, 10);
  if (!oldest) return found;
  const question = { since: oldest, here: !!visit.projectPath };
  const { entries } = await visit.kiwi.activity(question, visit.reading);
  const writes = entries.filter((call) => call.outcome === "ok" && CHANGES.includes(call.action));
  const results = found.results.map((result): Change => {
    const saved = Date.parse(result.updated_at);
    const call = writes.find(
      ({ type, id, time }) =>
        type === result.type &&
        id === result.id &&
        Math.abs(Date.parse(time) - saved) < SAME_SAVE_MS,
    );
    return { ...result, by: call && { action: call.action, client: call.client } };
  });
  return { ...found, results };
}
