import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Space, toList, toText } from "@kiwi/core/plugin";
import { asConfig, type Config } from "./config.js";
import { fillMap, type Scope } from "./template.js";

const IN_A_VENV = process.platform === "win32" ? "Scripts/python.exe" : "bin/python";

/** The variables that an `env_config` adds: its `env`, and the path of its `interpreter`. */
export function addedVariables(
  envConfig: Config,
  space: Space,
  scope: Scope,
): Record<string, string> {
  const added = fillMap(envConfig.env, scope);
  const { type, venv_path, var: name, binary, fallback } = asConfig(envConfig.interpreter);
  if (typeof name !== "string") return added;

  const isPython = type === "venv_python";
  const venv = toText(venv_path) ?? ".venv";
  const candidates = isPython ? toList([space.projectPath, space.root]) : [];
  const found = candidates.map((root) => resolve(root, venv, IN_A_VENV)).find(existsSync);
  return {
    ...added,
    [name]: found ?? toText(fallback ?? binary) ?? (isPython ? "python3" : "node"),
  };
}
