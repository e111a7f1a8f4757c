import { readFileSync, statSync } from "node:fs";
import { posix, relative } from "node:path";
import { type Call, type Entry, type Item, toKiwiError } from "@kiwi/core/plugin";
import { decodeText } from "@kiwi/store";
import { reveal } from "@kiwi/trust";
import { attempt, sha256 } from "@kiwi/util";
import { neighboursOf } from "../graph.js";
import { holdOf } from "./holds.js";
import type { FileText, Input, ItemAddress, ItemLink, ItemView, Output } from "./protocol.js";
import { entryAt, type Visit, withCall } from "./visit.js";

function fileText({ path, hash, text }: FileText): FileText {
  const revealed = reveal(text);
  return { path, hash, text, revealed: revealed === text ? undefined : revealed };
}

const textOf = (path: string, bytes: Uint8Array): FileText =>
  fileText({ path, hash: sha256(bytes), text: decodeText(bytes) });

/** A file that no longer parses is shown as text, to be mended. */
function unparsed(call: Call, { space, path }: Entry, error: unknown): FileText {
  const isMendable = toKiwiError(error).code === "invalid_item" && call.mayRead(space, path);
  const shown = isMendable && attempt(() => textOf(path, readFileSync(path)));
  if (shown) return shown;
  throw error;
}

/** `load` refuses the files of a held item, which are the ones that a person has to read. */
async function heldFile(call: Call, item: Item, name: string): Promise<FileText | undefined> {
  const files = await call.files(item);
  const inFolder = posix.join(posix.dirname(files[0]?.path ?? ""), name);
  const found = files.find(({ path }) => path === (item.files ? inFolder : name));
  return found && textOf(found.source ?? found.path, found.bytes);
}

/** An item's own file, or another that goes with it. */
export const file = (visit: Visit, request: Input<"file">): Promise<FileText> =>
  withCall(visit, async (call) => {
    const entry = await entryAt(call, request);
    if (!request.file)
      return call.read(entry).then(fileText, (error) => unparsed(call, entry, error));
    try {
      const { path, hash = "", content = "" } = await visit.kiwi.load(request, visit.reading);
      return fileText({ path: path || request.file, hash, text: content });
    } catch (error) {
      const isHeld = toKiwiError(error).code === "approval_required";
      const shown = isHeld && (await heldFile(call, await call.read(entry), request.file));
      if (shown) return shown;
      throw error;
    }
  });

async function linksOf(call: Call, item: Item): Promise<Pick<ItemView, "links" | "backlinks">> {
  const { arrows, holders } = await neighboursOf(call, item);
  const links = arrows.map(
    ({ to, found, kind, label = "" }): ItemLink => ({
      ...to,
      relationship: kind === "link" ? label : "depends",
      missing: !found,
    }),
  );
  return { links, backlinks: holders };
}

export const item = (visit: Visit, address: ItemAddress): Promise<Output<"item">> =>
  withCall(visit, async (call) => {
    const entry = await entryAt(call, address);
    const { type, title, description, category, tags } = entry;
    // The index has no time for a file that does not parse.
    const updatedAt = entry.updatedAt || (attempt(() => statSync(entry.path).mtimeMs) ?? 0);
    // An alias gives way to the id. A folder stays, since it tells namesakes apart.
    const id = address.id.includes("/") ? address.id : entry.id;
    const source = entry.space.name as ItemView["source"];
    const bare = {
      ...{ type, id, source, title, description, category, tags },
      ...{ content: "", metadata: {}, inputs: [], links: [], backlinks: [], files: [] },
      updated_at: new Date(updatedAt).toISOString(),
      place: entry.space.projectPath ? relative(entry.space.projectPath, entry.path) : entry.path,
    };
    let opened: Item;
    try {
      opened = await call.read(entry);
    } catch (error) {
      return { ...bare, ...unparsed(call, entry, error), broken: toKiwiError(error).toJSON() };
    }

    const hold = await holdOf(visit, call, opened, id);
    const files = opened.files ?? hold?.files.slice(1) ?? [];
    // Nothing of a held item is rendered or followed: it is reviewed as text.
    if (hold?.blocks === "read") return { ...bare, ...fileText(opened), hold, files };
    const loaded = await visit.kiwi.load({ type, id, source, limit: 1 }, visit.reading);
    const { retired, superseded_by, stale } = loaded as Partial<ItemView>;
    const { content, metadata } = opened;
    return {
      ...{ ...bare, ...fileText(opened), ...(await linksOf(call, opened)) },
      ...{ content, metadata, files, hold, retired, superseded_by, stale },
      inputs: loaded.inputs ?? [],
      notices: loaded.notices,
    };
  });
