// Who may use a sign-in. It is a user's secret, so the table in docs/trust.md holds for it.
import { type Call, KiwiError, type Rights, type Space } from "@kiwi/core/plugin";
import { allowedIn, type Runner } from "@kiwi/runner";
import { attempt, shellWords } from "@kiwi/util";
import { asConfig, type Config } from "../../config.js";
import { shownUrl } from "../../http/endpoint.js";
import { variablesIn } from "../../template.js";
import type { RemoteServer, Server } from "../server.js";
import { resolveServer } from "../settings.js";
import { type SignIn, SignInFile, signInName } from "./store.js";

export interface Access {
  /** With the sign-in, if there is one that the item may use. */
  server: RemoteServer;
  file: SignInFile;
  stored?: SignIn;
}

/** Settings that bring their own credentials never get a sign-in, nor ask for one. */
const takesSignIn = (server: Server, { auth }: Config): server is RemoteServer =>
  server.transport !== "stdio" &&
  Object.keys(asConfig(auth)).length === 0 &&
  !Object.keys(server.headers).some((name) => /^authorization$/i.test(name));

export function mayUse(call: Call, { standing, variables }: Rights, name: string): boolean {
  if (standing === "own" || variables.includes(name)) return true;
  const { userPath, projectPath } = call;
  return standing === "project" && !!projectPath && allowedIn(userPath, projectPath).includes(name);
}

/** `isTyped` says that a person has just given this address at a terminal. */
export function accessTo(
  call: Call,
  server: Server,
  settings: Config,
  { rights, isTyped }: { rights: Rights; isTyped: boolean },
): Access | undefined {
  if (!takesSignIn(server, settings)) return undefined;
  const file = new SignInFile(call.userPath, signInName(server.url));
  const stored = file.read();
  if (!stored || !(isTyped || mayUse(call, rights, file.name))) return { server, file, stored };
  return { server: { ...server, signIn: { id: stored.id, store: file } }, file, stored };
}

/** The stored sign-in that a file's settings lead to, whether or not it may use it. */
export function signInOf(
  call: Call,
  runner: Runner,
  { url, auth, headers }: Config,
  space: Space,
): SignInFile | undefined {
  if (!url) return undefined;
  const settings = { url, auth, headers };
  const wants = variablesIn(settings);
  // Nothing is sent, so the address may be filled in from any variable.
  const standing = space.name === "project" ? "project" : "own";
  const rights: Rights = { standing, variables: wants, approveCommand: "" };
  return attempt(() => {
    const quiet = { ...call, notice() {} };
    const { server } = resolveServer(quiet, runner, settings, { rights, space, wants });
    const access = accessTo(call, server, settings, { rights, isTyped: true });
    return access?.stored && access.file;
  });
}

export function withheldError(call: Call, rights: Rights, file: SignInFile): KiwiError {
  const isInstalled = rights.standing === "installed";
  const command = isInstalled
    ? rights.approveCommand
    : shellWords(["kiwi", "secret", "allow", file.name, "--project", call.projectPath ?? ""]);
  const why = isInstalled
    ? "no person has approved this installed item for it"
    : "nobody has allowed it in this project";
  return new KiwiError({
    code: "approval_required",
    message: `This needs the user's sign-in to ${shownUrl(file.read()?.url ?? "")}, and ${why}. No token was sent.`,
    hint: `Tell the user, who can allow it in a terminal with: ${command}. Do not run that yourself.`,
    details: { variables: [file.name] },
  });
}
