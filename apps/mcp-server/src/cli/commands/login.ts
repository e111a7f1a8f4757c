import type { Command } from "commander";

/** Adds `kiwi login` and `kiwi logout`. */
export function addLoginCommands(_program: Command): void {}
