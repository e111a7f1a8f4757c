import { dirname } from "node:path";
import { type Call, KiwiError, type Reply } from "@kiwi/core/plugin";
import { timeLimit } from "../calling/controls.js";
import type { Sandbox } from "../confinement/sandbox.js";
import { findCommand } from "../process/find-command.js";
import type { CommandRun } from "../types.js";
import { CHANNEL_PIPES } from "./channel.js";
import { collectRun } from "./collect-run.js";
import { dryRunReply } from "./replies.js";

export const workingFolder = (call: Call, run: Pick<CommandRun, "cwd" | "path">): string =>
  run.cwd ?? call.projectPath ?? dirname(run.path);

export async function runCommand(sandbox: Sandbox, call: Call, run: CommandRun): Promise<Reply> {
  const { command, args, controls, item, input = "" } = run;
  const { variables, mask, confinement } = run.environment;
  const cwd = workingFolder(call, run);
  if (!findCommand(command, variables, cwd)) {
    throw new KiwiError({
      code: "missing_dependency",
      message: mask.text(`The command "${command}" was not found, or may not be executed.`),
      hint: "Install it and put it on the PATH of the Kiwi server, or give its full path.",
    });
  }
  if (confinement) sandbox.require(confinement);
  if (controls.dryRun) return dryRunReply(run);
  call.signal.throwIfAborted();
  const child = await sandbox.start(
    { command, args, cwd, variables, confinement },
    { fifos: true, extra: item ? CHANNEL_PIPES : 0 },
  );
  const seconds = timeLimit(controls, run.timeout);
  return collectRun(call, child, { mask, seconds, input, item, printsResult: true });
}
