import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import envPaths from "env-paths";
import { absolutePath } from "./paths.js";
import type { Config } from "./schema.js";

export type Environment = Record<string, string | undefined>;

export interface Settings {
  userPath: string;
  cachePath: string;
  /** The process's environment, as scripts and tools inherit it. */
  env: Environment;
  /** Kiwi's own variables that are not empty: the environment's, over those in the user's `.env`. */
  variables: Environment;
  /** `config.yaml`, checked. */
  config: Config;
}

const OWN_VARIABLE = /^(KIWI_.+|SUPABASE_.+|HF_ENDPOINT)$/;

const ownVariables = (env: Environment): Environment =>
  Object.fromEntries(
    Object.entries(env).filter(([name, value]) => value && OWN_VARIABLE.test(name)),
  );

export async function loadSettings(env: Environment): Promise<Settings> {
  const userPath = absolutePath(env.KIWI_USER_PATH || env.USER_SPACE || "~/.ai");
  const envFile = join(userPath, ".env");
  const saved = existsSync(envFile) ? parseEnv(readFileSync(envFile, "utf8")) : {};
  const variables = { ...ownVariables(saved as Environment), ...ownVariables(env) };
  const configFile = join(userPath, "config.yaml");
  return {
    userPath,
    cachePath: absolutePath(variables.KIWI_CACHE_PATH ?? envPaths("kiwi", { suffix: "" }).cache),
    env,
    variables,
    config: existsSync(configFile)
      ? await (await import("./config-file.js")).readConfigFile(configFile)
      : {},
  };
}
