import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Call, Item } from "@kiwi/core/plugin";
import { attempt, withoutUndefined } from "@kiwi/util";

/** The plugin in whose `skills` or `commands` the file lies. */
function pluginOf(path: string): string | undefined {
  const real = attempt(() => realpathSync(path)) ?? path;
  for (let folder = dirname(real); folder !== dirname(folder); folder = dirname(folder)) {
    if (!/^(?:skills|commands)$/.test(basename(folder))) continue;
    const root = dirname(folder);
    return existsSync(join(root, ".claude-plugin", "plugin.json")) ? root : undefined;
  }
  return undefined;
}

/**
 * The folders that a skill's text and scripts know by name. An installed skill has in its own
 * folder what it needs of its plugin. One that is only in the registry has no folder.
 */
export function placesOf(
  { path }: Pick<Item, "path">,
  { projectPath }: Call,
): Record<string, string> {
  const folder = path ? dirname(path) : undefined;
  return withoutUndefined({
    CLAUDE_SKILL_DIR: folder,
    CLAUDE_PLUGIN_ROOT: folder && (pluginOf(path) ?? folder),
    CLAUDE_PROJECT_DIR: projectPath,
  }) as Record<string, string>;
}
