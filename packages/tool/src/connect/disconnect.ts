import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { type Call, KiwiError, type Reply } from "@kiwi/core/plugin";
import { readAllowances } from "@kiwi/runner";
import { attempt, shellWords } from "@kiwi/util";
import type { Definition, Tool } from "../definition.js";
import type { Engine } from "../engine.js";
import type { DisconnectParameters } from "../mcp/parameters.js";
import { variablesIn } from "../template.js";
import { endSignIn, signInsToEnd } from "./end-sign-in.js";
import { checkServerName, type Target, writtenFor } from "./sync-files.js";
import { settingsOf } from "./tool-file.js";

/** Removes the files that `connect` wrote for a server, its sign-in and its connection. */
export async function disconnect(
  call: Call,
  engine: Engine,
  server: string,
  { location: asked, confirm, sign_out }: DisconnectParameters,
): Promise<Reply> {
  checkServerName(server);
  const { target, written } = await findFiles(call, server, asked);
  const endings = await signInsToEnd(call, engine.runner, target, written, sign_out);
  if (written.length === 0 && endings.length === 0) throw await notConnected(call, server);
  if (endings.length > 0) call.checkWritable("user");
  if (!confirm) {
    const files = `${written.length} tool files of "${server}" from the ${target.location} space, with any edits made by hand`;
    const message = [
      written.length > 0 ? `This would remove ${files}.` : `"${server}" has no files here.`,
      ...endings.map(({ summary }) => summary),
    ].join(" ");
    const hint = 'Call again with confirm: true. The action "restore" brings the files back.';
    throw new KiwiError({ code: "confirmation_required", message, hint });
  }

  const [lead] = written;
  const removed = lead
    ? await call.change("disconnect", lead, async (change) => {
        const files = await writtenFor(call, target);
        for (const file of files) await change.remove(file);
        return files;
      })
    : [];
  await engine.pool.closeFor(removed.map(({ path }) => path));
  for (const ending of endings) await endSignIn(call, target, ending);
  if (lead) noteWhatStays(call, target, lead);
  return {
    status: "disconnected",
    location: target.location,
    removed: removed.map(({ id }) => id),
    signed_out: endings.some(({ isRemoved }) => isRemoved),
  };
}

/** In the project if it has any, else in the user space. */
async function findFiles(
  call: Call,
  server: string,
  asked: Target["location"] | undefined,
): Promise<{ target: Target; written: Tool[] }> {
  const target: Target = { server, location: asked ?? (call.projectPath ? "project" : "user") };
  call.space(target.location);
  const written = await writtenFor(call, target);
  if (asked || written.length > 0) return { target, written };
  const personal = await findFiles(call, server, "user");
  return personal.written.length > 0 ? personal : { target, written };
}

async function notConnected(call: Call, server: string): Promise<KiwiError> {
  const entries = await call.list({ type: "tool", shadowed: true });
  // One file of each server will do.
  const samples = new Map(entries.map((entry) => [entry.id.split("__")[0], entry]));
  const files = await Promise.all(
    [...samples.values()]
      .filter(({ id }) => id.includes("__"))
      .map((entry) => call.read<Definition>(entry)),
  );
  const names = files.flatMap(({ data }) => data.connected?.server ?? []);
  return new KiwiError({
    code: "not_found",
    message: `No server named "${server}" is connected there.`,
    hint: names[0]
      ? `Check the name and location. Connected are: ${names.join(", ")}.`
      : "No server is. Check the project, or connect one with: kiwi connect NAME --url URL",
  });
}

function noteWhatStays(call: Call, { server, location }: Target, lead: Tool): void {
  const restore = shellWords(["kiwi", "restore", "tool", lead.id, "--location", location]);
  call.notice(`To bring all the files back: ${restore}`);
  const folder = join(call.space(location).root, "tools", "mcp", server);
  const left = existsSync(folder) ? readdirSync(folder).filter((name) => name[0] !== ".") : [];
  if (left.length > 0)
    call.notice(`Left in ${folder}, as not written by connect or unreadable: ${left.join(", ")}.`);
  // A key may be the user's only copy, and the restored files would need it.
  const saved = attempt(() => readAllowances(call.userPath).saved) ?? [];
  for (const name of variablesIn(settingsOf(lead)).filter((each) => saved.includes(each)))
    call.notice(`The secret ${name} stays. If nothing else uses it: kiwi secret remove ${name}`);
}
