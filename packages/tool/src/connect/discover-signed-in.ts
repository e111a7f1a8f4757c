import { type Call, KiwiError, type Rights } from "@kiwi/core/plugin";
import { allowSecrets, readAllowances } from "@kiwi/runner";
import { withTimeout } from "@kiwi/util";
import type { Engine } from "../engine.js";
import { type Discovery, discover } from "../mcp/discover.js";
import { type Access, accessTo } from "../mcp/oauth/access.js";
import { challengeIn, explainRefusal, type Remedy } from "../mcp/oauth/refusal.js";
import { inMemory } from "../mcp/oauth/store.js";
import type { ConnectParameters, OAuthSettings } from "../mcp/parameters.js";
import type { Server } from "../mcp/server.js";
import { DISCOVERY_SECONDS } from "../mcp/settings.js";

const SIGN_IN_SECONDS = 300;

export interface Connecting extends Omit<Remedy, "isForced"> {
  server: Server;
  rights: Rights;
  /** A person gave the address at a terminal, and no file did. */
  isTyped: boolean;
  oauth: OAuthSettings;
  parameters: Pick<ConnectParameters, "timeout" | "sign_in">;
}

type Found = Discovery & { signed_in?: true };

/** Discovers a server with the user's sign-in. A person is sent to sign in if the server asks. */
export async function discoverSignedIn(
  call: Call,
  engine: Engine,
  connecting: Connecting,
): Promise<Found> {
  const { server, settings, rights, parameters } = connecting;
  const isForced = parameters.sign_in === true;
  const access = accessTo(call, server, settings, connecting);
  const canSignIn = access && engine.showSignInPage && call.caller !== "agent";
  if (isForced && !canSignIn) {
    throw new KiwiError({
      code: "invalid_argument",
      message:
        "Only a person can sign in, and only to a url without auth or an Authorization header.",
      hint: `At a terminal, run: kiwi connect ${connecting.name} --url URL --sign-in`,
    });
  }
  if (!access) return look(call, engine, connecting, server);

  try {
    const found = await look(call, engine, connecting, isForced ? server : access.server);
    if (!isForced) {
      if (access.server.signIn && connecting.isTyped) await allowHere(call, connecting, access);
      return found;
    }
  } catch (error) {
    if (!canSignIn || !challengeIn(error))
      throw explainRefusal(error, call, rights, access, { ...connecting, isForced });
    return engine.oneSignInAtATime(() => signInAndLook(call, engine, connecting, access, error));
  }
  return engine.oneSignInAtATime(() => signInAndLook(call, engine, connecting, access));
}

const look = (call: Call, { runner }: Engine, { parameters }: Connecting, server: Server) =>
  withTimeout(call.signal, parameters.timeout ?? DISCOVERY_SECONDS, (signal) =>
    discover(server, runner.startChild, signal, { withResources: true }),
  );

/** The sign-in replaces an earlier one only once the server has accepted it. */
async function signInAndLook(
  call: Call,
  engine: Engine,
  connecting: Connecting,
  access: Access,
  refusal?: unknown,
): Promise<Found> {
  const { name, oauth, parameters, rights } = connecting;
  const { server, file } = access;
  call.checkWritable("user");
  const earlier = file.read();
  const fresh = await (await import("../mcp/oauth/sign-in.js")).signIn({
    server: name,
    url: server.url,
    challenge: challengeIn(refusal) ?? {},
    given: oauth,
    earlier,
    showPage: (url) => engine.showSignInPage?.({ server: name, url }),
    seconds: parameters.timeout ?? SIGN_IN_SECONDS,
    signal: call.signal,
  });
  if (!fresh) throw refusal ?? offersNoSignIn(name);

  const store = inMemory(fresh);
  const signedIn = { ...server, signIn: { id: fresh.id, store } };
  const found = await look(call, engine, connecting, signedIn).catch((error: unknown) => {
    const trial = { file, server: signedIn, stored: fresh };
    throw challengeIn(error)
      ? notAccepted(name)
      : explainRefusal(error, call, rights, trial, { ...connecting, isForced: true });
  });
  await file.update(async () => store.read());
  await allowHere(call, connecting, access);
  const projects = Object.values(readAllowances(call.userPath).allowed);
  const sharing = projects.filter((names) => names.includes(file.name)).length;
  if (earlier && sharing > (connecting.space.projectPath ? 1 : 0))
    call.notice("This sign-in replaces the earlier one to that address, in other projects too.");
  return { ...found, signed_in: true };
}

async function allowHere(call: Call, { space }: Connecting, { file }: Access): Promise<void> {
  if (!space.projectPath) return;
  call.checkWritable("user");
  await allowSecrets(call.userPath, space.projectPath, [file.name]);
}

const offersNoSignIn = (name: string): KiwiError =>
  new KiwiError({
    code: "unsupported",
    message: `"${name}" offers no sign-in through OAuth.`,
    hint: "Connect without --sign-in and the options for it. For a key, use --auth.",
  });

const notAccepted = (name: string): KiwiError =>
  new KiwiError({
    code: "unauthorized",
    message: `"${name}" did not accept the token of the new sign-in. Nothing was stored.`,
    hint: "Check that this account may use the server, and whether it needs a certain --scope.",
  });
