import type { Command } from "commander";

/** Adds `kiwi migrate supabase`. */
export function addMigrateSupabase(_migrate: Command): void {}
