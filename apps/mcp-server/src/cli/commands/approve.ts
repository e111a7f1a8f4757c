import type { Command } from "commander";

/** Adds `kiwi approve`. */
export function addApproveCommand(_program: Command): void {}
