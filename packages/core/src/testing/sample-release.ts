import type { Release } from "../contract/registry.js";
import { releaseHash } from "../sharing/release-hash.js";

/** A release of one note, whose file follows from its id, version and text. */
export function sampleRelease(id: string, fields: Partial<Release> = {}): Release {
  const { version = "1.0.0", text = "Some words." } = fields;
  const bytes = Buffer.from(`${id} ${version}\n${text}\n`);
  const files = fields.files ?? [{ path: `knowledge/${id}.md`, bytes }];
  return {
    ...{ type: "knowledge", id, version, text, files, hash: releaseHash(files) },
    ...{ aliases: [], tags: [], depends: [], links: [], facets: {}, fields: {} },
    ...fields,
  };
}
