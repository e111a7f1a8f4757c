// Kills this process, as `kill -9` does, before its KILL_AT-th change to the files of a workflow's run.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

let left = Number(process.env.KILL_AT);

for (const name of ["writeFileSync", "renameSync", "unlinkSync"]) {
  const real = fs[name];
  fs[name] = (target, ...rest) => {
    const isRuns = /\.state.types/.test(target) && name !== "writeFileSync";
    const isContent = typeof target === "number" && String(rest[0]).includes('"run_id"');
    if ((isRuns || isContent) && --left === 0) process.kill(process.pid, "SIGKILL");
    return real(target, ...rest);
  };
}
syncBuiltinESMExports();
