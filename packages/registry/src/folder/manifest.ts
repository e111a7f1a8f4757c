import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { isKiwiError, KiwiError, type Release } from "@kiwi/core/plugin";
import { messageOf } from "@kiwi/util";
import * as z from "zod";
import type { ArchivedRelease } from "../archive.js";
import { storedName } from "./paths.js";

export const MANIFEST = "release.json";
const FORMAT = 1;

const texts = z.array(z.string());
const optional = z.string().optional();
const manifestSchema = z.object({
  type: z.string(),
  id: z.string(),
  version: z.string(),
  hash: z.string(),
  publishedAt: z.string(),
  visibility: z.enum(["private", "members", "public"]).optional(),
  author: optional,
  changelog: optional,
  title: optional,
  description: optional,
  category: optional,
  aliases: texts,
  tags: texts,
  depends: texts,
  links: z.array(z.object({ id: z.string(), relationship: z.string() })),
  facets: z.record(z.string(), texts),
  fields: z.record(z.string(), z.unknown()),
  files: z.array(z.object({ path: z.string(), executable: z.boolean().optional() })),
  text: z.string(),
});

export type Manifest = z.infer<typeof manifestSchema>;

export function manifestText(release: Manifest | ArchivedRelease): string {
  // Parsing puts the keys in one order, and drops the bytes and all else that is kept elsewhere.
  return `${JSON.stringify({ format: FORMAT, ...manifestSchema.parse(release) }, null, 2)}\n`;
}

const damaged = (path: string, cause: unknown): KiwiError =>
  new KiwiError({
    code: "invalid_item",
    message: `The registry's file ${path} is damaged: ${
      cause instanceof z.ZodError ? z.prettifyError(cause) : messageOf(cause)
    }`,
    hint: "Bring it back from a backup or from git, or withdraw that version and publish another.",
    cause,
  });

export async function readManifest(folder: string): Promise<Manifest> {
  const path = join(folder, MANIFEST);
  try {
    const json = JSON.parse((await readFile(path, "utf8")).replace(/^\uFEFF/, ""));
    if (json?.format > FORMAT) {
      throw new KiwiError({
        code: "unsupported",
        message: `${path} is in format ${json.format}, from a newer Kiwi.`,
        hint: "Upgrade Kiwi to load it.",
      });
    }
    return manifestSchema.parse(json);
  } catch (error) {
    throw isKiwiError(error) ? error : damaged(path, error);
  }
}

/** For callers that must go on past a damaged release. */
export const tryManifest = (folder: string): Promise<Manifest | undefined> =>
  readManifest(folder).catch(() => undefined);

export async function readRelease(folder: string): Promise<Release> {
  const { publishedAt: _, files, ...manifest } = await readManifest(folder);
  const release: Release = { ...manifest, files: [] };
  for (const [index, file] of files.entries()) {
    const path = join(folder, storedName(file.path, index));
    const bytes = await readFile(path).catch((error) => Promise.reject(damaged(path, error)));
    release.files.push({ ...file, bytes });
  }
  return release;
}
