import type { Command } from "commander";

/** Adds `kiwi secret`. */
export function addSecretCommands(_program: Command): void {}
