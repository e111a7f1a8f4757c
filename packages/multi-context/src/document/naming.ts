import { basename, dirname, parse } from "node:path";
import { type Call, sha256 } from "@kiwi/core/plugin";

const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/;
const STOCK_TITLE =
  /^(untitled|unknown|document|powerpoint presentation|presentation|slide|title)\W*\d*$|^microsoft \w+ - |\.\w{2,4}$/i;

/** A file's or folder's name as an id: `Q3 Report (final)` becomes `q3-report-final`. */
export function slug(name: string): string {
  const words =
    name
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{N}_][\p{L}\p{M}\p{N}_]*/gu) ?? [];
  // Short enough for two of them in a file name of 255 bytes.
  const { read } = new TextEncoder().encodeInto(words.join("-"), new Uint8Array(60));
  const text = words.join("-").slice(0, read).replace(/-$/, "") || "document";
  return WINDOWS_DEVICE.test(text) ? `${text}-file` : text;
}

/** The plainest id for a file that no document has yet. */
export async function freeId(path: string, call: Call): Promise<string> {
  const { name, ext } = parse(path);
  const stem = slug(name);
  const folder = basename(dirname(path));
  const plain = [stem, folder && `${slug(folder)}-${stem}`, ext && `${stem}-${slug(ext)}`];
  const candidates = plain.filter(Boolean);
  for (let round = 0; ; round++) {
    const id = candidates[round] ?? `${stem}-${sha256(`${round} ${path}`).slice(0, 6)}`;
    const taken = await call.find("document", id, { anyCase: true }).catch(ambiguousIsTaken);
    if (!taken) return id;
  }
}

function ambiguousIsTaken(error: { code?: string }): true {
  if (error.code !== "ambiguous") throw error;
  return true;
}

/** The title that a file declares, unless a program made it up; else the file's name. */
export function titleFor(path: string, declared = ""): string {
  const title = declared.replace(/\s+/g, " ").trim();
  const isUseful = title && title.length <= 200 && !STOCK_TITLE.test(title);
  return isUseful ? title : parse(path).name.normalize();
}
