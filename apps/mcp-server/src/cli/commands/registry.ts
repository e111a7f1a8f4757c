import type { Command } from "commander";

/** Adds `kiwi registry`. */
export function addRegistryCommands(_program: Command): void {}
