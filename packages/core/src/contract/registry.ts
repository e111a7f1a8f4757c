import type { ItemFile, ItemRef, Link } from "./item.js";

export type Visibility = "private" | "members" | "public";

/** One published version. A number, once used, stays on record whatever its state. */
export interface PublishedVersion {
  version: string;
  /** `releaseHash` of its files. */
  hash: string;
  /** Withdrawn versions still install from a lockfile; purged ones have no bytes. */
  state: "active" | "withdrawn" | "purged";
  /** Each as `type:id` or `type:id@range`. */
  depends: string[];
  changelog?: string;
  /** Who published it. A registry with accounts gives the account, whatever the release said. */
  author?: string;
  /** ISO 8601. */
  publishedAt: string;
}

/** What a registry searches and shows, so that it never has to parse an item. */
export interface Listing extends ItemRef {
  version: string;
  aliases: string[];
  title?: string;
  description?: string;
  category?: string;
  tags: string[];
  /** In lower case. */
  facets: Record<string, string[]>;
  /** Shown in results as they are. */
  fields: Record<string, unknown>;
  links: Link[];
  /** The text to search. In a search's answer, up to 2,000 characters of it around a match. */
  text: string;
}

export interface Release extends Listing, Omit<PublishedVersion, "state" | "publishedAt"> {
  /** When absent, an item keeps the one it has, and a new one is for `members`. */
  visibility?: Visibility;
  /** The item's own file first. */
  files: ItemFile[];
}

export interface RegistryQuery {
  /** Plain text, never syntax. `*` alone lists by id, then type, in code point order. */
  text: string;
  types: string[];
  /** That category or one below it. This, the tags and the facets match whatever the case. */
  category?: string;
  tags?: string[];
  facets?: Record<string, string>;
  matchAll?: boolean;
  recent?: boolean;
  /** It may exceed a server's cap on rows. */
  limit: number;
  offset: number;
}

export interface RegistryHit extends Listing {
  publishedAt: string;
  downloadCount?: number;
}

/**
 * Stores versions and finds them. Choosing versions, resolving dependencies and checking what
 * arrives are Kiwi's work. A failure is a `KiwiError` that names its cause.
 */
export interface RegistryBackend {
  /** A folder or a URL, without credentials. */
  readonly location: string;
  /** Added to the reply of each `publish`. */
  readonly publishNotice?: string;
  /** Added to a search or a load in which the registry found nothing: why the caller may see too little. */
  readonly searchNotice?: string;
  /** Runs first in a `publish`, and may set up a registry that is new. Returns a notice if it did. */
  prepare?(): Promise<string | undefined>;
  /**
   * Every version of the item with that id, else that alias; nothing if there is none to see. With
   * `idOnly` the caller has no use for an alias, which need not be looked for.
   */
  find(
    ref: ItemRef,
    idOnly?: boolean,
  ): Promise<(ItemRef & { versions: PublishedVersion[] }) | undefined>;
  /** The highest active version of each, in the order asked. */
  latest(refs: ItemRef[]): Promise<(string | undefined)[]>;
  /** Nothing for a version that is unknown or purged. `download` counts it as one. */
  fetch(ref: ItemRef, version: string, download?: boolean): Promise<Release | undefined>;
  /** Atomic. The same hash again succeeds while that version is active; all else is a `conflict`. */
  publish(release: Release): Promise<void>;
  /** One version, or all of them. Returns the versions it applied to. */
  withdraw(ref: ItemRef, options: { version?: string; purge?: boolean }): Promise<string[]>;
  /** The highest active version of each match, best first in a stable order. Kiwi scores them. */
  search(query: RegistryQuery): Promise<RegistryHit[]>;
  /** The published items whose latest version links to this one. */
  backlinks(ref: ItemRef): Promise<Link[]>;
  close?(): Promise<void>;
}
