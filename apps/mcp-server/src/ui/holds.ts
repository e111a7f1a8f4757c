// The page shows what waits for approval, and cannot give it: whoever starts `kiwi ui` reads its
// token, an agent too, and `kiwi approve` is the one command that users know to keep from agents.
import { setImmediate } from "node:timers/promises";
import { type Call, type Item, isKiwiError } from "@kiwi/core/plugin";
import type { Hold } from "./protocol.js";
import { type Visit, withCall } from "./visit.js";

/** The types of which a run starts no code and takes no variable. */
const NEVER_RUN = ["knowledge", "document", "context"];

async function refusalOf(call: Call, item: Item, use: "read" | "run") {
  try {
    await call.authorize(item, use);
    return undefined;
  } catch (error) {
    if (!isKiwiError(error) || error.code !== "approval_required") return undefined;
    return { blocks: use, reason: error.message };
  }
}

/** `id` is one that names this very file, also among namesakes. */
export async function holdOf(
  { kiwi, guard }: Visit,
  call: Call,
  item: Item,
  id = item.id,
): Promise<Hold | undefined> {
  const { type, space } = item;
  if (space.name !== "project" && space.name !== "user") return undefined;
  const mayRun = !NEVER_RUN.includes(type);
  const refusal =
    (await refusalOf(call, item, "read")) ??
    (mayRun ? await refusalOf(call, item, "run") : undefined);
  if (!refusal && !(mayRun && (await call.rights(item)).standing === "installed")) return undefined;

  const subject = await kiwi.inspect({ type, id, source: space.name });
  const { approved, asInstalled, variables, findings, files } = await guard.review(subject);
  if (!refusal && (approved || variables.length === 0)) return undefined;
  return {
    ...{ type, id, source: space.name, variables, findings, files },
    blocks: "secrets",
    reason: "It was installed from elsewhere, and gets none of your secrets until you approve it.",
    ...refusal,
    origin: subject.origin,
    command: subject.approveCommand,
    gets_variables: asInstalled,
  };
}

export const approvals = (visit: Visit): Promise<{ holds: Hold[]; notices: string[] }> =>
  withCall(visit, async (call) => {
    const holds: Hold[] = [];
    const notices: string[] = [];
    for (const entry of await call.list({ spaces: ["project", "user"], shadowed: true })) {
      // Other requests are answered meanwhile.
      await setImmediate();
      call.signal.throwIfAborted();
      try {
        const hold = await holdOf(visit, call, await call.read(entry));
        if (hold) holds.push(hold);
      } catch (error) {
        if (!isKiwiError(error)) throw error;
        notices.push(`${entry.path} was not reviewed: ${error.message}`);
      }
    }
    return { holds, notices };
  });
