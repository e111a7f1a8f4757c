// A server imports this as it starts, so nothing here may import `engine.ts` or `python/reader.ts`
// other than on first use.
export { readControls, runEffect, timeLimit } from "./calling/controls.js";
export { looksLikeOption, toolFlags } from "./calling/flags.js";
export { checkInputs } from "./calling/inputs.js";
export { checkSandbox } from "./confinement/check.js";
export {
  allowedIn,
  allowSecrets,
  denySecrets,
  projectKey,
  readAllowances,
} from "./environment/allowances.js";
export { readEnvFile } from "./environment/env-file.js";
export { ordinaryNames } from "./environment/layers.js";
export { createMasker } from "./environment/mask.js";
export {
  checkSecretName,
  isMasked,
  removeSecret,
  saveSecret,
} from "./environment/saved-secrets.js";
export { findPython } from "./interpreters/find-python.js";
export { findCommand, searchPath } from "./process/find-command.js";
export { pythonFormat } from "./python/format.js";
export type { PythonModule, Role } from "./python/types.js";
export { createRunner, type RunnerOptions } from "./runner.js";
export { dryRunReply, resultReply } from "./running/replies.js";
export type * from "./types.js";
