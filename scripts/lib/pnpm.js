import { spawnSync } from "node:child_process";
import { ROOT, readManifest } from "./workspace.js";

// npm hands its own settings to the scripts it runs. These would redirect or cripple an install.
const LEAKED_SETTING =
  /^npm_config_(global|prefix|local_prefix|location|package|call|force|omit|production|dry_run|json)$/i;

const ENVIRONMENT = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !LEAKED_SETTING.test(name))),
  NODE_ENV: "development",
  TURBO_TELEMETRY_DISABLED: "1",
};

// On Windows npx and pnpm are batch files, which only a shell starts.
const spawn = ([command, ...args], options) =>
  spawnSync(command, args, {
    cwd: ROOT,
    env: ENVIRONMENT,
    shell: process.platform === "win32" && command !== process.execPath,
    ...options,
  });

/** Leaves standard input and output alone: under `npm start` they carry the protocol. */
export function run(...command) {
  const { status, error } = spawn(command, { stdio: ["ignore", 2, 2] });
  if (status !== 0) throw new Error(`"${command.join(" ")}" failed. ${error?.message ?? ""}`);
}

let launcher;

/** Runs the pinned pnpm, fetching it if that is not the one installed. */
export function pnpm(...args) {
  launcher ??= findLauncher();
  run(...launcher, ...args);
}

function findLauncher() {
  const pinned = readManifest().packageManager;
  const installed = spawn(["pnpm", "--version"], { stdio: ["ignore", "pipe", "ignore"] }).stdout;
  return pinned === `pnpm@${String(installed).trim()}` ? ["pnpm"] : ["npx", "--yes", pinned];
}
