import type {
  ItemRef,
  PublishedVersion,
  RegistryBackend,
  Release,
  Visibility,
} from "@kiwi/core/plugin";

/** All that a registry knows of an item, apart from its releases' contents. */
export interface ItemRecord extends ItemRef {
  visibility: Visibility;
  downloadCount: number;
  versions: PublishedVersion[];
}

/** A release with its state, date and count. A purged one has no files. */
export interface ArchivedRelease extends Release, Pick<PublishedVersion, "state" | "publishedAt"> {
  downloadCount?: number;
}

/** A back end whose whole contents can be moved to another. */
export interface Registry extends RegistryBackend {
  /** Whether it can keep a private item from other people. */
  readonly keepsPrivate: boolean;
  /** Every item that the caller may see, withdrawn ones too. */
  records(): AsyncIterable<ItemRecord>;
  /**
   * Stores a release with the date, state and count that it had elsewhere. A state only moves on
   * and a count only rises, so this is safe to repeat. Tells whether the version was new.
   */
  adopt(release: ArchivedRelease): Promise<boolean>;
}

/** What is left of a purged release: nothing that was read from its files. */
export function purgedRelease(
  release: ItemRef & Omit<PublishedVersion, "state"> & { visibility?: Visibility },
): ArchivedRelease {
  const { type, id, version, hash, publishedAt, author, changelog, visibility } = release;
  return {
    ...{ type, id, version, hash, publishedAt, author, changelog, visibility, state: "purged" },
    ...{ aliases: [], tags: [], depends: [], links: [], files: [], facets: {}, fields: {} },
    text: "",
  };
}
