import { existsSync } from "node:fs";
import { type Call, type Item, type Problem, toText } from "@kiwi/core/plugin";
import { shellWords } from "@kiwi/util";
import { followerOf } from "../follow/follower-of.js";
import { hasChangedOutside } from "../follow/staleness.js";
import { isIgnoredPath } from "./ignore-rules.js";

const stale = (message: string, hint: string, ...near: string[]): Problem[] => [
  { kind: "stale_document", severity: "warning", message, hint, near },
];

/** Why a document's text may differ from its source's. One that follows a changed source is in step. */
export async function documentProblems(item: Item, call: Call): Promise<Problem[]> {
  const { id, path, space, fields, metadata } = item;
  const name = toText(metadata.source_path ?? metadata.source_file);
  const words = ["kiwi", "update", "document", id, "--refresh"];
  const refresh = shellWords(space.name === "user" ? [...words, "--location", "user"] : words);
  if (fields.stale) {
    const hint = `Make the edits in the source, and then run: ${refresh}`;
    return stale(`It was edited by hand, so it no longer follows ${name}.`, hint, "text_hash");
  }
  if (fields.source_key) {
    if (!(await hasChangedOutside(item, call))) return [];
    return stale(`Its source, ${name}, has changed.`, `Run: ${refresh}`, "source_file");
  }
  const follower = followerOf(call);
  if (follower?.overlays.stale.has(path)) {
    const message = `Its source, ${name}, has changed, and the new text could not be read.`;
    return stale(message, `To read it, or to see why not, run: ${refresh}`, "source_path");
  }
  const source =
    follower?.overlays.byPath.get(path)?.source ?? follower?.copies.byPath.get(path)?.source;
  // A clone never gets a source that git ignores.
  if (!source || existsSync(source) || (await isIgnoredPath(source, call, false))) return [];
  const hint = `Delete the document, or if the file has moved, run: ${refresh} --path NEW_PATH`;
  return stale(`Its source, ${name}, is gone.`, hint, "source_path");
}
