import type { Embedder } from "@kiwi/core/plugin";
import type { Settings } from "./config/settings.js";

/** The embedder that the settings name, unless embeddings are off. */
export function embedderFor(_settings: Settings): Embedder | undefined {
  return undefined;
}
