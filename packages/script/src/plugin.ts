// What another handler needs to read Python, and to run processes as scripts are run.
export { readControls, timeLimit } from "./calling/controls.js";
export { runEffect } from "./calling/effect.js";
export { toolFlags } from "./calling/flags.js";
export { checkInputs } from "./calling/inputs.js";
export { checkSecretName, isMasked, removeSecret, saveSecret } from "./environment/secrets.js";
export { pythonFormat } from "./python/format.js";
export type { PythonModule, Role } from "./python/types.js";
export { createRunner } from "./runner.js";
export type * from "./runner-types.js";
export { libCompanions } from "./running/lib-modules.js";
export { dryRunReply } from "./running/run-command.js";
