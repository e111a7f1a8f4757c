// All of the handler that is not needed to describe it, imported on first use.
export { readControls } from "./calling/controls.js";
export { pythonFormat } from "./python/format.js";
export { runFile, runScript } from "./run-file.js";
export { createRunner } from "./runner.js";
export { libCompanions } from "./running/lib-modules.js";
