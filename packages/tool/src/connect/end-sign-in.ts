// What becomes of a server's sign-in when it is disconnected in one place.
import { existsSync, realpathSync } from "node:fs";
import type { Call } from "@kiwi/core/plugin";
import { allowedIn, denySecrets, projectKey, type Runner, readAllowances } from "@kiwi/runner";
import { attempt, shellWords } from "@kiwi/util";
import type { Definition, Tool } from "../definition.js";
import { shownUrl } from "../http/endpoint.js";
import { signInOf } from "../mcp/oauth/access.js";
import { allSignInFiles, type SignInFile } from "../mcp/oauth/store.js";
import type { Target } from "./sync-files.js";

export interface Ending {
  file: SignInFile;
  isRemoved: boolean;
  /** Whether tools that stay in this project still need it to be allowed. */
  staysAllowed: boolean;
  /** What happens to it, and to whom, as a sentence. */
  summary: string;
}

const NAMED = 5;

/** A sign-in that others use stays for them, unless `signOut`. This changes nothing yet. */
export async function signInsToEnd(
  call: Call,
  runner: Runner,
  { server, location }: Target,
  leaving: Tool[],
  signOut = false,
): Promise<Ending[]> {
  const all = allSignInFiles(call.userPath);
  if (all.length === 0) return [];
  const nameOf = (tool: Tool) => signInOf(call, runner, tool.data.config, tool.space)?.name;
  const used = new Set(leaving.map(nameOf));
  const here = call.projectPath ? allowedIn(call.userPath, call.projectPath) : [];
  // Without files, as after they were deleted by hand, only the name leads to it.
  const isOfServer = (file: SignInFile): boolean =>
    leaving.length > 0 ? used.has(file.name) : attempt(() => file.read())?.server === server;
  // A clone that merely names the address has no say over the sign-in.
  const isHeld = ({ name }: SignInFile): boolean =>
    signOut || location === "user" || here.includes(name);
  const files = all.filter((file) => isOfServer(file) && isHeld(file));
  if (files.length === 0) return [];

  const staying = (await toolsBeside(call, leaving)).map((tool) => ({ tool, name: nameOf(tool) }));
  // A worktree is allowed as its main checkout, which keeps its own files.
  const thisProject = call.projectPath && realpathSync.native(call.projectPath);
  const isWorktree = !!thisProject && projectKey(thisProject) !== thisProject;
  return files.map((file) => {
    const tools = staying
      .filter(({ name }) => name === file.name)
      .map(({ tool }) => tool)
      .filter(({ space }) => space.name === "user" || here.includes(file.name));
    const projects = projectsAllowing(call, file).filter(
      (path) => path !== thisProject && existsSync(path),
    );
    const others = [...new Set([...projects, ...tools.map(placeOf)])];
    return {
      file,
      isRemoved: signOut || others.length === 0,
      staysAllowed: isWorktree || tools.some(({ space }) => space.name === "project"),
      summary: summarize(file, others, signOut),
    };
  });
}

export async function endSignIn(
  call: Call,
  { location }: Target,
  { file, isRemoved, staysAllowed, summary }: Ending,
): Promise<void> {
  const { projectPath, userPath } = call;
  if (isRemoved) await file.remove();
  const here = projectPath && location === "project" && !staysAllowed ? [projectPath] : [];
  for (const project of isRemoved ? projectsAllowing(call, file) : here)
    await denySecrets(userPath, project, [file.name]);
  call.notice(summary);
}

const projectsAllowing = ({ userPath }: Call, { name }: SignInFile): string[] =>
  Object.entries(readAllowances(userPath).allowed).flatMap(([project, names]) =>
    names.includes(name) ? [project] : [],
  );

async function toolsBeside(call: Call, leaving: Tool[]): Promise<Tool[]> {
  const paths = new Set(leaving.map(({ path }) => path));
  const entries = await call.list({ type: "tool", shadowed: true });
  const tools: Tool[] = [];
  for (const entry of entries.filter(({ space, path }) => space.root && !paths.has(path))) {
    const tool = await call.read<Definition>(entry).catch(() => {});
    if (tool) tools.push(tool);
  }
  return tools;
}

/** A connected server's files count as one. */
function placeOf({ id, space, data: { connected } }: Tool): string {
  const isWritten = connected && id.startsWith(`${connected.server}__`);
  return `"${isWritten ? connected.server : id}" in the ${space.name} space`;
}

function summarize(file: SignInFile, others: string[], signOut: boolean): string {
  const { url = "", server = "" } = file.read() ?? {};
  const subject = `The sign-in to ${shownUrl(url)}`;
  if (others.length === 0) return `${subject} is deleted.`;
  const more = others.length > NAMED ? ` and ${others.length - NAMED} more` : "";
  const names = others.slice(0, NAMED).join(", ") + more;
  if (signOut) return `${subject} is deleted, and ends for these too: ${names}.`;
  const command = shellWords(["kiwi", "disconnect", server, "--sign-out"]);
  return `${subject} stays, since these use it too: ${names}. To end it everywhere: ${command}`;
}
