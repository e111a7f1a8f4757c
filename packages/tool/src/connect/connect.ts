import { join } from "node:path";
import {
  type Call,
  KiwiError,
  type Reply,
  type Rights,
  type WritableSpaceName,
} from "@kiwi/core/plugin";
import { allowedIn, allowSecrets, readEnvFile, saveSecret } from "@kiwi/runner";
import { DENIAL_HINT, firstDenied } from "../capabilities.js";
import type { Config } from "../config.js";
import type { Tool } from "../definition.js";
import type { Engine } from "../engine.js";
import { withMasking } from "../masking.js";
import type { ConnectParameters, OAuthSettings } from "../mcp/parameters.js";
import { readerFor } from "../mcp/resources.js";
import { namesServer, resolveServer, settingsFrom } from "../mcp/settings.js";
import { serverCapability } from "../primitives/mcp-client.js";
import { fill, requireVariables, variableScope, variablesIn } from "../template.js";
import { discoverSignedIn } from "./discover-signed-in.js";
import { extractSecrets } from "./extract-secrets.js";
import { checkServerName, filesOf, syncFiles, type Target, writtenFor } from "./sync-files.js";
import { settingsOf } from "./tool-file.js";
import { filterFor } from "./tool-filter.js";

/** Discovers a server's tools, and writes a file for each. */
export async function connect(
  call: Call,
  engine: Engine,
  server: string,
  parameters: ConnectParameters,
): Promise<Reply> {
  checkServerName(server);
  const given = settingsFrom(parameters, parameters.expand);
  const isNamed = namesServer(given);
  const { target, written } = await targetFor(call, server, parameters.location, isNamed);
  const settings = isNamed ? given : { ...(await savedSettings(call, server, written)), ...given };
  const filter = filterFor(call, written, parameters.tools);
  const denied = firstDenied([`mcp.${server}`, serverCapability(settings)], engine.deny);
  if (denied) {
    const message = `Connecting requires the capability ${denied}, which is denied.`;
    throw new KiwiError({ code: "forbidden", message, hint: DENIAL_HINT });
  }

  // Before the server is asked, which for the user space happens with the user's own rights.
  call.checkWritable(target.location);
  const space = call.space(target.location);
  // With `expand`, the settings come from a file, whoever typed the command.
  const isTyped = call.caller === "person" && !parameters.expand;
  const typed = isTyped ? variablesIn(given) : [];
  const rights = await rightsFor(call, target, isNamed ? undefined : written[0], typed);
  const oauth = parameters.oauth ?? {};
  const wants = variablesIn(settings, parameters.expand ? oauth : {});
  const owner = { rights, space, wants, withoutShell: true };
  const { server: reached, environment } = resolveServer(call, engine.runner, settings, owner);
  const variables = requireVariables(variableScope(call, environment));
  const { transport, hasResources, signed_in, ...found } = await withMasking(environment, () =>
    discoverSignedIn(call, engine, {
      name: server,
      server: reached,
      settings,
      space,
      rights,
      parameters,
      mask: environment.mask,
      isConnected: !isNamed,
      isTyped: isTyped && isNamed,
      oauth: parameters.expand ? (fill(oauth, variables) as OAuthSettings) : oauth,
    }),
  );
  const tools = hasResources ? [...found.tools, readerFor(server)] : found.tools;

  const { transport: _preferred, ...rest } = settings;
  const hasNewSettings = Object.keys(given).length > 0;
  const saved = hasNewSettings ? await moveSecretsToEnv(call, engine, target, written, rest) : rest;
  // The names that were typed, and those under which values were just saved.
  const named = variablesIn(settings);
  const allowed = [...typed, ...variablesIn(saved).filter((name) => !named.includes(name))];
  if (space.projectPath && allowed.length > 0) {
    call.checkWritable("user");
    await allowSecrets(call.userPath, space.projectPath, allowed);
  }
  const listing = { tools, filter, settings: { transport, ...saved }, hasNewSettings };
  const report = await call.change("connect", { type: "tool", id: server }, (change) =>
    syncFiles(call, change, target, listing),
  );
  if (tools.length === 0) call.notice(`"${server}" answered, but offers no tools.`);
  const { location } = target;
  // At first every tool is new, and naming them once is enough.
  const lists = written.length === 0 ? { tools: report.tools } : report;
  const count = report.tools.length;
  return {
    status: "connected",
    transport,
    location,
    ...(signed_in && { signed_in }),
    count,
    ...lists,
  };
}

/** The space to write to, and the files that an earlier `connect` left there. */
async function targetFor(
  call: Call,
  server: string,
  asked: WritableSpaceName | undefined,
  isNamed: boolean,
): Promise<{ target: Target; written: Tool[] }> {
  const location = asked ?? (call.projectPath ? "project" : "user");
  call.space(location);
  if (!asked && location === "user" && isNamed) {
    call.notice("No project was named, so the tools are in the user space.");
  }
  const target = { server, location };
  const written = await writtenFor(call, target);
  const mayBeInUserSpace = !asked && !isNamed && location === "project" && written.length === 0;
  return mayBeInUserSpace ? targetFor(call, server, "user", isNamed) : { target, written };
}

/** Those of the file whose settings are used again, else those that the new files will have. */
async function rightsFor(
  call: Call,
  { location }: Target,
  file: Tool | undefined,
  typed: string[],
): Promise<Rights> {
  const standing = location === "project" ? "project" : "own";
  const rights: Rights = file
    ? await call.rights(file)
    : { standing, variables: [], approveCommand: "" };
  return rights.standing === "installed" ? rights : { ...rights, variables: typed };
}

/** The settings of a server that is connected again by its name alone. */
async function savedSettings(call: Call, server: string, [file]: Tool[]): Promise<Config> {
  if (!file) {
    throw new KiwiError({
      code: "invalid_argument",
      message: `"${server}" is not connected yet, and there is neither a url nor a command.`,
      hint: 'Give "url" for a server on the network, or "command" and "args" for a local program.',
    });
  }
  // Its command is about to run.
  await call.authorize(file, "run");
  return settingsOf(file);
}

/** Moves the secrets in the settings to the user's `.env`. */
async function moveSecretsToEnv(
  call: Call,
  { runner }: Engine,
  { server, location }: Target,
  written: Tool[],
  plain: Config,
): Promise<Config> {
  const users = readEnvFile(join(call.userPath, ".env"));
  const rights = await rightsFor(call, { server, location }, undefined, []);
  const given = runner.environment(call, { rights, space: call.space(location) }).variables;
  const variables = { ...users, ...given, ...runner.env };
  const referred = new Set(variablesIn(written.map(settingsOf)));
  // A project's files may name any variable, and must not change the key of the user's own tools,
  // or of another project's.
  const personal = location === "project" ? await filesOf(call, { server, location: "user" }) : [];
  for (const name of variablesIn(personal.map(settingsOf))) referred.delete(name);
  const allowed = call.projectPath ? allowedIn(call.userPath, call.projectPath) : [];
  for (const name of referred)
    if (location === "project" && !allowed.includes(name)) referred.delete(name);
  const { settings, secrets } = extractSecrets(server, plain, {
    current: (name) => variables[name],
    // A value from anywhere but the user's `.env` would win over the new one.
    isOwn: (name) => referred.has(name) && !(name in runner.env) && variables[name] === users[name],
  });
  for (const [name, secret] of secrets) {
    if (users[name] === secret) continue;
    call.checkWritable("user");
    await saveSecret(call.userPath, name, secret);
    call.notice(`Saved a secret as ${name} in the user space's .env; the files refer to it.`);
  }
  return settings;
}
