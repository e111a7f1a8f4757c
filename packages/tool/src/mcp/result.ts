import { isDeepStrictEqual } from "node:util";
import { type Call, KiwiError, type Reply, toText } from "@kiwi/core/plugin";
import { isRecord } from "@kiwi/util";
import { asConfig } from "../config.js";
import { saveResultFile } from "../result-files.js";
import { jsonOrText } from "../text.js";

type Block = Record<string, unknown>;

const isText = (block: Block): block is Block & { text: string } =>
  block.type === "text" && typeof block.text === "string";

const blocksOf = ({ content }: Record<string, unknown>): Block[] =>
  Array.isArray(content) ? content.filter(isRecord) : [];

export const textsOf = (returned: Record<string, unknown>): string[] =>
  blocksOf(returned)
    .filter(isText)
    .map(({ text }) => text);

/** Whether texts say nothing beyond the structure: each is all of it, or one of its parts. */
function onlyRepeat(texts: string[], structured: unknown): boolean {
  // SDKs put a value that is no object under one key, and send a list as one text for each item.
  const fields = isRecord(structured) ? Object.values(structured) : [structured];
  const parts = [structured, ...fields, ...(fields.length === 1 ? fields.flat() : [])];
  const saysNothing = (text: string, at: number): boolean => {
    if (text.trim() === "" || parts.includes(text)) return true;
    const value = jsonOrText(text);
    // Among several fields, an equal number is chance: a file's text may be "1", and its size 1.
    const candidates = fields.length === 1 ? [structured, fields[0], parts[at + 2]] : [structured];
    return candidates.some((part) => isDeepStrictEqual(part, value));
  };
  return texts.every(saysNothing);
}

/** What a remote tool returned, in the least wrapping that loses nothing, with bytes as files. */
export async function toolReply(returned: Record<string, unknown>, call: Call): Promise<Reply> {
  const blocks = blocksOf(returned);
  const texts = textsOf(returned);
  const { structuredContent } = returned;
  // Some servers write null for none.
  const structured =
    structuredContent === null && texts.join() !== "null" ? undefined : structuredContent;
  const saysMore = structured !== undefined && !onlyRepeat(texts, structured);
  if (returned.isError === true) {
    const said = texts.join("\n") || JSON.stringify(structured) || "it gave no reason.";
    throw new KiwiError({
      code: "run_failed",
      message: `The remote tool failed: ${said.slice(0, 4000)}`,
      hint:
        toText(returned.denialHint) ??
        "Check the parameters against the tool's inputs. If the server's tools have changed, connect it again.",
      details: saysMore ? { result: structured } : {},
    });
  }
  if (texts.length === blocks.length) {
    if (saysMore) return { result: structured, text: texts.join("\n") };
    if (structured !== undefined) return { result: structured };
    const results = texts.map((text) => (/^\s*[[{]/.test(text) ? jsonOrText(text) : text));
    return { result: results.length === 1 ? results[0] : results };
  }
  const files: string[] = [];
  const content = await Promise.all(blocks.map((block) => withoutBytes(block, files, call)));
  return {
    result: structured === undefined ? content : { content, structuredContent: structured },
    ...(files.length > 0 && { files }),
  };
}

export async function withoutBytes(block: Block, files: string[], call: Call): Promise<Block> {
  const { data, resource, ...rest } = block;
  const { blob, ...described } = asConfig(resource);
  const encoded = blob ?? data;
  if (typeof encoded !== "string") return block;
  const mimeType = toText(described.mimeType ?? block.mimeType);
  const file = await saveResultFile(call, Buffer.from(encoded, "base64"), mimeType);
  files.push(file.path);
  return { ...rest, ...described, ...file };
}
