import { type BackEnds, createKiwi, type Kiwi, type KiwiOptions } from "@kiwi/core";
import type { TypeHandler } from "@kiwi/core/plugin";
import { directive } from "@kiwi/directive";
import { knowledge } from "@kiwi/knowledge";
import { multiContext } from "@kiwi/multi-context";
import { createRunner, type Runner } from "@kiwi/runner";
import { script } from "@kiwi/script";
import { type ToolOptions, tool } from "@kiwi/tool";
import { absolutePath } from "./config/paths.js";
import type { Settings } from "./config/settings.js";

export interface OpenOptions
  extends Pick<KiwiOptions, "projectPath" | "readOnly" | "allowedProjects">,
    Pick<ToolOptions, "showSignInPage"> {
  /** Loaded beside those of the configuration. */
  plugins?: string[];
  /** In place of those that the settings name. */
  backEnds?: BackEnds;
}

export const builtinHandlers = (
  { env, config }: Settings,
  runner: Runner,
  { showSignInPage }: OpenOptions = {},
): TypeHandler[] =>
  [
    directive(),
    script({ runner }),
    knowledge(),
    multiContext({ ...config.contexts, env }),
    tool({ runner, deny: config.capabilities?.deny, showSignInPage }),
  ].flat();

/** Puts Kiwi together from its packages. It opens no file, unless there are plugins to import. */
export async function openKiwi(settings: Settings, options: OpenOptions = {}): Promise<Kiwi> {
  const { userPath, cachePath, env, config } = settings;
  const { projectPath, readOnly, allowedProjects, plugins = [] } = options;
  const hasPlugins = plugins.length > 0 || config.plugins !== undefined;
  const runner = createRunner({ env });
  const kiwi = createKiwi({
    handlers: builtinHandlers(settings, runner, options),
    ...(hasPlugins &&
      (await (await import("./plugins/load-plugins.js")).loadPlugins(settings, plugins))),
    onFirstCall: async () => ({
      ...(await import("./back-ends.js")).backEndsFor(settings, runner),
      ...options.backEnds,
    }),
    limits: config.limits,
    userPath,
    cachePath,
    projectPath: projectPath && absolutePath(projectPath),
    allowedProjects: allowedProjects?.map((folder) => absolutePath(folder)),
    readOnly,
  });
  // The runner goes last, so that connected servers are first asked to exit.
  return { ...kiwi, close: () => kiwi.close().finally(runner.close) };
}
