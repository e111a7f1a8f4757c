// What another handler needs to read Python and to run processes as scripts are run.
export type { PythonModule, Role } from "./python/types.js";
export type * from "./runner-types.js";
