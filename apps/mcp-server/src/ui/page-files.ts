import { existsSync, readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { KiwiError } from "@kiwi/core/plugin";

const MEDIA_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
};

export interface PageFile {
  mediaType: string;
  bytes: Buffer;
}

/**
 * The built page, by the path of each file's URL. It is held in memory, so no request ever names
 * a file on disk, and a rebuild does not pull it from under an open tab.
 */
export function readPageFiles(): Map<string, PageFile> {
  // From the server's bundle, in a clone and in the package alike.
  const folder = fileURLToPath(new URL("../../web/dist", import.meta.url));
  if (!existsSync(join(folder, "index.html"))) {
    throw new KiwiError({
      code: "unavailable",
      message: `The page is not built: ${folder} has no index.html.`,
      hint: "In a clone of Kiwi, run: npm run build. Otherwise, install Kiwi again.",
    });
  }
  const files = new Map<string, PageFile>();
  for (const name of readdirSync(folder)) {
    const mediaType = MEDIA_TYPES[extname(name)];
    if (mediaType) files.set(`/${name}`, { mediaType, bytes: readFileSync(join(folder, name)) });
  }
  return files;
}
