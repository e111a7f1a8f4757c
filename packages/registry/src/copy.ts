import { KiwiError, type PublishedVersion, releaseHash } from "@kiwi/core/plugin";
import { type ArchivedRelease, emptied, type ItemRecord, type Registry } from "./archive.js";
import { type Cargo, type TransferOptions, type TransferReport, transfer } from "./transfer.js";

/** Copies every version with its state, date and count. It is safe to repeat, and to interrupt. */
export async function copyRegistry(
  source: Registry,
  target: Registry,
  options: TransferOptions = {},
): Promise<TransferReport> {
  async function read(item: ItemRecord, past: PublishedVersion): Promise<ArchivedRelease> {
    const { type, id, visibility, downloadCount } = item;
    if (past.state === "purged")
      return { ...emptied({ type, id, visibility, ...past }), downloadCount };
    const release = await source.fetch(item, past.version);
    if (!release || releaseHash(release.files) !== release.hash) {
      throw new KiwiError({
        code: "invalid_item",
        message: "Its files are not those that were published.",
        hint: "Bring them back from a backup.",
      });
    }
    return { ...release, ...past, visibility, downloadCount };
  }

  const items: Cargo[] = [];
  for await (const item of source.records()) {
    const releases = item.versions.map((past) => ({ ...past, read: () => read(item, past) }));
    items.push({ type: item.type, id: item.id, releases });
  }
  return transfer(items, target, options);
}
