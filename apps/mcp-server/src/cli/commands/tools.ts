import type { Command } from "commander";

/** Adds `kiwi discover` and `kiwi connect`. */
export function addToolCommands(_program: Command): void {}
