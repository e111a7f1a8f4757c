import type { Command } from "commander";

/** Adds `kiwi migrate chroma`. */
export function addMigrateChroma(_migrate: Command): void {}
