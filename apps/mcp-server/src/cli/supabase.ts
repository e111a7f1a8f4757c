import { KiwiError } from "@kiwi/core/plugin";
import type { Registry, SupabaseRegistry } from "@kiwi/registry";
import { type Purpose, supabaseAt, supabaseUrl } from "../registry.js";
import type { Session } from "./session.js";

export const isSupabase = (registry: Registry): registry is SupabaseRegistry => "team" in registry;

/** The Supabase project of the settings, for a command that makes no sense with a folder. */
export function supabaseOf({ settings }: Session, purpose: Purpose): SupabaseRegistry {
  const url = supabaseUrl(settings);
  if (url) return supabaseAt(url, settings, purpose);
  throw new KiwiError({
    code: "unsupported",
    message: "This needs a Supabase project, and none is set. A folder registry has no accounts.",
    hint: "Set SUPABASE_URL and SUPABASE_PUBLISHABLE_KEY, as docs/registry.md describes.",
  });
}
