import { KiwiError } from "@kiwi/core/plugin";
import type { Kiwi, KiwiOptions } from "../../../packages/core/src/contract/kiwi.js";
import type { Settings } from "./config/settings.js";

export type { Kiwi };

export interface OpenOptions
  extends Pick<KiwiOptions, "projectPath" | "readOnly" | "allowedProjects"> {
  /** Loaded beside those of the configuration. */
  plugins?: string[];
}

export async function openKiwi(_settings: Settings, _options: OpenOptions = {}): Promise<Kiwi> {
  throw new KiwiError({
    code: "unavailable",
    message: "The core is not built yet.",
    hint: "Pull.",
  });
}
