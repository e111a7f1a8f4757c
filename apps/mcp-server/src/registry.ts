import { join } from "node:path";
import { folderRegistry, type Registry } from "@kiwi/registry";
import { absolutePath } from "./config/paths.js";
import type { Settings } from "./config/settings.js";

/** The registry that the settings name. It runs at every start, so it does no I/O. */
export function registryFor({ variables, config, userPath }: Settings): Registry {
  const named = variables.KIWI_REGISTRY ?? config.registry;
  if (named) return folderRegistry({ path: absolutePath(named), mustExist: true });
  return folderRegistry({
    path: join(userPath, "registry"),
    publishNotice:
      "This item is only on this machine. To share it, set KIWI_REGISTRY to a shared folder or a Supabase URL.",
  });
}
