import type { RegistryBackend } from "@kiwi/core/plugin";
import type { Settings } from "./config/settings.js";

/** The registry that the settings name. It runs at every start, so it does no I/O. */
export function registryFor(_settings: Settings): RegistryBackend | undefined {
  return undefined;
}
