import { existsSync, readFileSync } from "node:fs";
import { isAbsolute, relative, resolve } from "node:path";
import { type Reply, toKiwiError } from "@kiwi/core/plugin";
import { allowSecrets } from "@kiwi/runner";
import { quoteLongNumbers, withoutUndefined } from "@kiwi/util";
import { absolutePath } from "../../config/paths.js";
import { addServerCommand, type ServerOptions, serverFrom } from "../../connect/server-options.js";
import { print, printJson, warn } from "../../terminal.js";
import { addCommand, type KiwiCommand, usageError, wholeNumber } from "../command.js";
import { askSecret, confirmDeletion } from "../prompt.js";
import type { Session } from "../session.js";
import { printTable } from "../table.js";

interface ConnectOptions extends ServerOptions {
  from?: string;
  tools?: string;
  expand?: boolean;
  location?: string;
  browser: boolean;
  signIn?: boolean;
  scope?: string;
  clientId?: string;
  clientSecret?: boolean;
  callbackPort?: number;
  redirectUri?: string;
}

interface DisconnectOptions {
  yes?: boolean;
  signOut?: boolean;
  location?: string;
}

/** Adds `kiwi discover`, `kiwi connect` and `kiwi disconnect`. */
export function addToolCommands(program: KiwiCommand): void {
  addServerCommand(program, "discover [command...]", {
    summary: "List another MCP server's tools, as JSON",
    examples: [
      `kiwi discover --url https://example.com/mcp --auth '{"type": "bearer", "token_env": "MY_KEY"}'`,
      "kiwi discover -- node ./server.js",
    ],
  }).run(discover);

  addServerCommand(program, "connect [name] [command...]", {
    summary: "Write a tool file for each tool of another MCP server",
    examples: [
      "kiwi connect tracker --url https://example.com/mcp",
      "kiwi connect files -- node ./server.js",
      "kiwi connect tracker",
      "kiwi connect --from .mcp.json",
    ],
  })
    .option("--from <file>", "take the servers, or only the named ones, from a client's settings")
    .option("--tools <patterns>", "which tools to take, as in 'get_*,!get_key'; kept for next time")
    .option("--expand", `read \${NAME} in the values as a variable, and allow it in the project`)
    .location("where to write them (default: the project, if there is one)")
    .optionsGroup("Signing in:")
    .option("--no-browser", "only print the address at which to sign in")
    .option("--sign-in", "sign in anew, as for another account; the options below imply it")
    .option("--scope <scopes>", "the scopes to ask for, with spaces between them")
    .option("--client-id <id>", "of an application that you registered with the service")
    .option("--client-secret", "read its secret from a prompt or from standard input")
    .option("--callback-port <port>", "for http://127.0.0.1:PORT/callback", wholeNumber)
    .option("--redirect-uri <url>", "another address on this machine, in place of that")
    .run(connect);

  addCommand(program, "disconnect <name>", {
    summary: "Remove a connected server's tool files and its sign-in",
    examples: ["kiwi disconnect tracker", "kiwi disconnect tracker --sign-out --yes"],
  })
    .option("-y, --yes", "do not ask")
    .synonym("--confirm", { yes: true })
    .option("--sign-out", "delete the sign-in even if other projects or tools use it")
    .location()
    .run(disconnect);
}

async function discover(session: Session, words: string[], options: ServerOptions): Promise<void> {
  const server = serverFrom(options, words);
  if (server.command) server.cwd = resolve(options.cwd ?? ".");
  try {
    const reply = await session.execute("run", "tool", "mcp_discover", server);
    session.show(reply, () => printJson(wholeResult(reply)));
  } catch (thrown) {
    // A failure is a result too, for the program that reads the output.
    const error = toKiwiError(thrown);
    if (!session.options.json) printJson({ success: false, ...error.toJSON() });
    throw error;
  }
}

/** A long result starts the output file: alone if a process gave it, else within the reply. */
function wholeResult({ result, output_path, output_parts }: Reply): unknown {
  if (!output_path || (output_parts && typeof result === "object")) return result;
  const [line = ""] = readFileSync(String(output_path), "utf8").split("\n", 1);
  return output_parts ? JSON.parse(quoteLongNumbers(line)) : JSON.parse(line).result;
}

async function connect(
  session: Session,
  name: string | undefined,
  words: string[],
  options: ConnectOptions,
): Promise<void> {
  if (options.from && options.tools)
    throw usageError("--from takes the tools from the file.", "Leave out --tools.");
  session.showSignInPage = async (page) =>
    (await import("../../connect/sign-in-page.js")).showSignInPage(page, {
      browser: options.browser,
      json: session.options.json,
    });
  const signIn = await signInFrom(options, words);
  if (options.from)
    return connectAll(session, options.from, name ? [name, ...words] : [], {
      ...options,
      ...signIn,
    });
  if (!name)
    throw usageError("The server needs a name.", "Give one, or --from with a client's settings.");
  const server = serverFrom(options, words);
  const cwd = folderFor(session, server, options) ?? server.cwd;
  const parameters = {
    ...server,
    cwd,
    location: options.location,
    tools: options.tools?.split(","),
    expand: options.expand,
    ...signIn,
  };
  // The action takes expanded names for a file's, but these were typed.
  const typed = options.expand ? JSON.stringify(server).match(/(?<=(?<!\$)\$\{)\w+/g) : null;
  if (typed && session.projectPath && options.location !== "user")
    await allowSecrets(session.settings.userPath, session.projectPath, typed);
  session.show(await session.execute("connect", "tool", name, parameters), printConnected);
}

interface SignInParameters {
  sign_in?: boolean;
  oauth?: object;
}

async function signInFrom(options: ConnectOptions, words: string[]): Promise<SignInParameters> {
  const { clientId, clientSecret, scope, callbackPort, redirectUri } = options;
  const hasStrayWord = !options.from && words.some((word) => !/^https?:\/\//i.test(word));
  if (clientSecret && (!clientId || hasStrayWord)) {
    throw usageError(
      "--client-secret goes with --client-id, and takes no value, which would stay in the shell's history.",
      "Type the secret at the prompt, or pipe it in.",
    );
  }
  const oauth = withoutUndefined({
    client_id: clientId,
    client_secret: clientSecret && (await askSecret("Client secret:")),
    scope,
    callback_port: callbackPort,
    redirect_uri: redirectUri,
  });
  return Object.keys(oauth).length > 0 ? { sign_in: true, oauth } : { sign_in: options.signIn };
}

async function disconnect(
  session: Session,
  name: string,
  { yes, signOut: sign_out, location }: DisconnectOptions,
): Promise<void> {
  const perform = (confirm?: boolean): Promise<Reply> =>
    session.execute("disconnect", "tool", name, { confirm, sign_out, location });
  const reply = await perform(yes).catch(async (thrown: unknown) => {
    const { code, message } = toKiwiError(thrown);
    if (code !== "confirmation_required") throw thrown;
    await confirmDeletion(`${message}\nDisconnect?`, message);
    return perform(true);
  });
  session.show(reply, ({ removed = [] }) =>
    print(`Disconnected ${name}. Tools removed: ${(removed as string[]).length}.`, "green"),
  );
}

/** Where a program has to start so that the relative paths typed here still hold. */
function folderFor(
  { projectPath }: Session,
  { command, args }: Record<string, unknown>,
  { cwd, location }: ConnectOptions,
): string | undefined {
  const isRelative = (word: unknown): boolean =>
    typeof word === "string" && !isAbsolute(word) && existsSync(word);
  if (!cwd && ![command, args].flat().some(isRelative)) return undefined;
  const folder = resolve(cwd ?? ".");
  return projectPath && location !== "user" ? relative(projectPath, folder) || undefined : folder;
}

function printConnected(reply: Reply): void {
  if (reply.signed_in) print("Signed in.", "green");
  print(`Connected ${reply.id} over ${reply.transport}. Tools: ${reply.count}.`, "green");
  const { tools, added = tools, changed = [], removed = [] } = reply;
  const rows = Object.entries({ added, changed, removed }).flatMap(([change, ids]) =>
    (ids as string[]).map((id) => ({ change, id })),
  );
  printTable(rows, { change: "change", tool: "id" }, "Nothing has changed.");
}

/** Connects each server of a client's settings. One that fails does not stop the others. */
async function connectAll(
  session: Session,
  file: string,
  names: string[],
  { location, timeout, sign_in, oauth }: ConnectOptions & SignInParameters,
): Promise<void> {
  const { readClientServers } = await import("../../connect/client-servers.js");
  const { translateEntry } = await import("../../connect/translate-entry.js");
  const origin = { path: absolutePath(file), projectPath: session.projectPath };
  const all = readClientServers(origin.path, origin.projectPath);
  const unknown = names.find((name) => !all.some((server) => server.name === name));
  if (unknown) {
    const known = all.map(({ name }) => name).join(", ");
    throw usageError(`${file} has no server named "${unknown}".`, `It has: ${known}.`);
  }

  if (sign_in && names.length !== 1) {
    const hint = `Name it, as in: kiwi connect --from ${file} NAME`;
    throw usageError("The options for signing in are for one server.", hint);
  }

  const chosen = all.filter(({ name }) => names.length === 0 || names.includes(name));
  const servers: Reply[] = await Promise.all(
    chosen.map(async ({ name, entry, tools, skip }) => {
      const id = name.replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "-").replace(/^[.-]+/, "");
      if (skip && names.length === 0) return { id, status: "skipped", reason: skip };
      try {
        const translated = translateEntry(entry, origin);
        if (oauth) translated.oauth = { ...Object(translated.oauth), ...oauth };
        const parameters = { ...translated, tools, location, timeout, sign_in };
        return await session.execute("connect", "tool", id, parameters);
      } catch (error) {
        return { id, status: "failed", ...toKiwiError(error).toJSON() };
      }
    }),
  );
  const notices = servers.flatMap((server) => (server.notices ?? []) as string[]);
  const failed = servers.filter(({ status }) => status === "failed");
  session.show({ servers, ...(notices.length > 0 && { notices }) }, () => {
    printTable(servers, {
      server: "id",
      status: "status",
      tools: "count",
      transport: "transport",
      reason: "reason",
    });
    for (const { id, error, hint } of failed) warn(`${id}: ${error}\nhint: ${hint}`, "red");
  });
  if (failed.length > 0) process.exitCode = 1;
}
