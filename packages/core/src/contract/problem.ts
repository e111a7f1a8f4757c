import type { ItemRef } from "./item.js";

export type ProblemKind =
  | "invalid_item"
  | "conflict_markers"
  | "dead_link"
  | "missing_dependency"
  | "missing_file"
  | "stale_document"
  | "retired"
  | "duplicate"
  | "secret"
  | "changed_tool";

/** Something that is wrong with an item, for `check` to report. */
export interface Problem {
  kind: ProblemKind;
  /** By default `error`, which means broken. With a `warning` the item still works. */
  severity?: "error" | "warning";
  message: string;
  /** The remedy. */
  hint: string;
  line?: number;
  /** In place of `line`: texts that lead to it, each looked for after the last, as a key and its value. */
  near?: string[];
}

/** A file that is no item, such as a shared module, has the type `file` and its path as its id. */
export interface Finding extends ItemRef, Required<Omit<Problem, "near">> {
  source: string;
  /** Absolute. It may be another of the item's files than its own. */
  path: string;
}
