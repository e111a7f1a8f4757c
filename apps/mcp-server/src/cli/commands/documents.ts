import type { Command } from "commander";

/** Adds `kiwi add` and `kiwi context`. */
export function addDocumentCommands(_program: Command): void {}
