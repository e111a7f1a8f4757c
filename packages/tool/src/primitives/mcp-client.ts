import { isKiwiError, type Reply, toText } from "@kiwi/core/plugin";
import { dryRunReply, type Masker, timeLimit } from "@kiwi/runner";
import { asConfig, type Config } from "../config.js";
import { withMasking } from "../masking.js";
import type { Request } from "../mcp/connection.js";
import { accessTo, mayUse, signInOf, withheldError } from "../mcp/oauth/access.js";
import { explainRefusal, type Remedy } from "../mcp/oauth/refusal.js";
import { readResource } from "../mcp/resources.js";
import { toolReply } from "../mcp/result.js";
import type { Server } from "../mcp/server.js";
import { DISCOVERY_SECONDS, namesServer, resolveServer, settingsFrom } from "../mcp/settings.js";
import { fill, fillText } from "../template.js";
import { type Primitive, type Run, requestReply } from "./primitive.js";
import { environmentAndScope, variablesRequest } from "./run-scope.js";

/** A remote tool's name is the server's text, so it is never read as a template. */
const toolNameOf = ({ tool_name }: Config): string | undefined =>
  tool_name === undefined ? undefined : String(tool_name);

/** Whether the caller says which server to ask, as for `mcp_discover`. */
const isFromCaller = ({ chain: { config } }: Run): boolean =>
  !namesServer(config) && toolNameOf(config) === undefined;

export function serverCapability({ url, command, transport }: Config): string {
  const isLocal = command && (toText(transport)?.toLowerCase() === "stdio" || !url);
  return isLocal ? "process.spawn" : "net.call";
}

export const mcpClient: Primitive = {
  uses: (run) => [serverCapability(isFromCaller(run) ? settingsFromCaller(run) : run.chain.config)],

  perform(run) {
    const { call, engine, chain, tool, controls, rights } = run;
    if (tool.data.connectAs !== undefined) return connectServer(run, tool.data.connectAs);
    const fromCaller = isFromCaller(run);
    // A file's credentials are never sent to an address that the caller chose.
    const settings = fromCaller ? settingsFromCaller(run) : chain.config;
    const { envConfig } = chain;
    const owner = { ...variablesRequest(run, settings), envConfig, isFromCaller: fromCaller };
    const { server, environment } = resolveServer(call, engine.runner, settings, owner);

    const reply = withMasking(environment, async () => {
      if (controls.dryRun) return dryRunReply({ ...run, environment });
      // Another file's parameters may have defaults, which nobody typed.
      const isTyped = fromCaller && call.caller === "person" && tool.space.name === "builtin";
      const access = accessTo(call, server, settings, { rights, isTyped });
      if (!access) return askServer(run, server);
      return askServer(run, access.server).catch((error: unknown) => {
        const remedy = remedyFor(run, settings, environment.mask);
        throw explainRefusal(error, call, rights, access, remedy);
      });
    });
    return server.transport === "stdio" && server.confinement ? asConfined(reply) : reply;
  },
};

function askServer(run: Run, server: Server): Promise<Reply> {
  const { call, chain, controls } = run;
  if (chain.config.resources === true) {
    return requestReply(call, timeLimit(controls, chain.config.timeout), (signal) =>
      readResource(call, (request) => send(run, server, request, signal), controls.values),
    );
  }
  const request = requestOf(run);
  if (request) return sendRequest(run, server, request, timeLimit(controls, chain.config.timeout));
  const own = Number(controls.values.timeout ?? chain.config.timeout);
  return listTools(run, server, timeLimit(controls, own > 0 ? own : DISCOVERY_SECONDS));
}

function remedyFor({ call, tool }: Run, settings: Config, mask: Masker): Remedy {
  const { connected } = tool.data;
  const isFile = tool.space.name !== "builtin";
  return {
    name: connected?.server ?? (isFile ? tool.id.replace(/__.*/, "") : "NAME"),
    settings,
    isConnected: connected !== undefined,
    space: isFile ? tool.space : call.space(call.projectPath ? "project" : "user"),
    mask,
    isForced: isFile,
  };
}

async function asConfined(reply: Promise<Reply>): Promise<Reply> {
  try {
    return { ...(await reply), confined: true };
  } catch (error) {
    if (isKiwiError(error) && error.code !== "approval_required") error.details.confined = true;
    throw error;
  }
}

const settingsFromCaller = ({ chain, controls }: Run): Config =>
  settingsFrom({ transport: chain.config.transport, ...controls.values });

/** What to send. Nothing, where the tool only names a server: then its tools are listed. */
function requestOf(run: Run): Request | undefined {
  const { config } = run.chain;
  const { values } = run.controls;
  const name = toolNameOf(config);
  if (name !== undefined) return { method: "tools/call", params: { name, arguments: values } };

  const written = config.rpc_method ?? config.method;
  if (written) {
    const { scope } = environmentAndScope(run);
    const params = asConfig(fill(config.rpc_params ?? config.params, scope));
    return { method: fillText(written, scope), params };
  }
  const method = toText(values.rpc_method ?? values.method) ?? "tools/list";
  if (method === "tools/list") return undefined;
  return { method, params: asConfig(values.rpc_params ?? values.params) };
}

const send = ({ call, engine, path }: Run, server: Server, request: Request, signal: AbortSignal) =>
  engine.pool.request(server, request, { signal, onProgress: call.progress, file: path });

export function sendRequest(
  run: Run,
  server: Server,
  request: Request,
  seconds: number,
): Promise<Reply> {
  return requestReply(run.call, seconds, async (signal) => {
    const result = await send(run, server, request, signal);
    return request.method === "tools/call" ? toolReply(result, run.call) : { result };
  });
}

async function listTools({ call, engine }: Run, server: Server, seconds: number): Promise<Reply> {
  const { discover } = await import("../mcp/discover.js");
  return requestReply(call, seconds, async (signal) => {
    const { transport, tools: found } = await discover(server, engine.runner.startChild, signal);
    const tools = found.map(({ title, destructive, ...listed }) => listed);
    return { result: { success: true, transport, count: tools.length, tools } };
  });
}

async function connectServer(run: Run, id: string): Promise<Reply> {
  // This throws unless the file may have the variables that it passes on.
  const { environment } = environmentAndScope(run);
  if (run.controls.dryRun) return dryRunReply({ ...run, environment });
  // The same goes for a sign-in, which `connect` would use with the rights of the space.
  const signIn = signInOf(run.call, run.engine.runner, run.chain.config, run.tool.space);
  if (signIn && !mayUse(run.call, run.rights, signIn.name))
    throw withheldError(run.call, run.rights, signIn);
  const { url, auth, headers } = run.chain.config;
  const parameters = { url, auth, headers, expand: true, location: run.tool.space.name };
  const result = await run.call.execute({ type: "tool", id, action: "connect", parameters });
  return { action: "run", result };
}
