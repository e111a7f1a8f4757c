import type { TypeHandler } from "@kiwi/core/plugin";

export interface MultiContextOptions {
  /** Where a new document goes when the call names no context. */
  default_context?: string;
  /** How many contexts there may be, `default` included. */
  max_contexts?: number;
  /** A regular expression that the name of a new context must match. */
  context_name_pattern?: string;
  /** The environment in which text is extracted and `tesseract` is looked for. */
  env?: Record<string, string | undefined>;
}

/** The `context` and `document` types. */
export const multiContext = (_options: MultiContextOptions = {}): TypeHandler[] => [];
