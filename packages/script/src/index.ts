export { readEnvFile } from "./environment/env-file.js";
export { type ScriptOptions, script } from "./handler.js";
