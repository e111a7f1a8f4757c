import type { Awaitable, ItemFile, ItemRef, SpaceName } from "./item.js";

/** An item as a guard sees it. */
export interface Subject extends ItemRef {
  space: SpaceName;
  projectPath?: string;
  /** Absolute; empty for an item that is only in the registry. */
  path: string;
  /** Who else wrote it: `registry`, or a server. It stays through copies, moves and edits. */
  origin?: string;
  /** Its own file first. */
  files(): Promise<ItemFile[]>;
  /** The paths of those that came from a registry with any item, as a shared `lib` module may. */
  borrowed(): Promise<string[]>;
}

/** May refuse the reading or running of any item, by throwing a `KiwiError`. */
export interface Guard {
  check(subject: Subject, use: "read" | "run"): Awaitable<void>;
  /** Whether text from the registry, such as a description, may be shown in a search result. */
  mayShow?(text: string): Awaitable<boolean>;
}
