import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { RegistryBackend } from "@kiwi/core/plugin";
import { onTestFinished } from "vitest";

export const note = (id: string) => ({ type: "knowledge", id });

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "kiwi-registry-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function idsIn(registry: RegistryBackend, text = "*") {
  const hits = await registry.search({ text, types: ["knowledge"], limit: 5000, offset: 0 });
  return hits.map(({ id }) => id);
}
