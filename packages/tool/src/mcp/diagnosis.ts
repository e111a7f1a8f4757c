import { type ErrorCode, isKiwiError, KiwiError } from "@kiwi/core/plugin";
import { messageOf } from "@kiwi/util";
import {
  InsufficientScopeError,
  ProtocolError,
  SdkError,
  SdkErrorCode,
} from "@modelcontextprotocol/client";
import { shownUrl } from "../http/endpoint.js";
import { type Fault, networkFault } from "../http/network-fault.js";
import { excerpt } from "../text.js";
import { STREAM_LOST } from "./http-transport.js";
import type { LocalServer, RemoteServer, Server } from "./server.js";
import type { StdioTransport } from "./stdio-transport.js";

const CODES: Record<string, ErrorCode> = { unauthorized: "unauthorized", silent: "timeout" };

export function serverError(server: Server, fault: Fault): KiwiError {
  const { hint, ...found } = fault;
  const where =
    server.transport === "stdio"
      ? { command: server.command, headers: [] }
      : { url: shownUrl(server.url), headers: Object.keys(server.headers) };
  const stderrTail = fault.stderr ? ` It wrote: ${excerpt(fault.stderr.slice(-300))}` : "";
  return new KiwiError({
    code: CODES[fault.reason] ?? "unavailable",
    message: `Cannot use the MCP server ${where.url ?? `"${where.command}"`}. ${fault.diagnosis}${stderrTail}`,
    hint,
    details: { success: false, transport: server.transport, ...where, ...found },
  });
}

export const NO_ANSWER: Fault = {
  reason: "silent",
  diagnosis: "The server stayed silent until the time-out.",
  hint: "Check that it is an MCP server. One that is slow to start, or installs itself first, needs a longer timeout.",
};

/** Whether the server itself answered a request with an error. */
export const isRpcError = (error: unknown): error is ProtocolError =>
  error instanceof ProtocolError && !error.message.includes(STREAM_LOST);

const rejected = (error: unknown): Fault => ({
  reason: "rejected",
  diagnosis: `The server speaks MCP, but failed: ${excerpt(messageOf(error))}`,
  hint: "See the server's own log and documentation.",
});

export function localFault(error: unknown, server: LocalServer, child: StdioTransport): Fault {
  if (isKiwiError(error) && !("rpc_code" in error.details)) {
    const isMissing = error.code === "missing_dependency";
    const spaced = /\s/.test(server.command)
      ? "Put its arguments in args: no shell splits it. "
      : "";
    return {
      reason: isMissing ? "missing_command" : "exited",
      diagnosis: isMissing ? "The command was not found, or may not be executed." : error.message,
      hint: spaced + error.hint,
    };
  }
  if (!child.ending) return rejected(error);
  return {
    reason: "exited",
    diagnosis: `The server ${child.ending} before it answered.`,
    hint:
      child.denialHint(child.stderr) ??
      "See stderr for why, and check its args and env. The next call starts it again.",
    stderr: child.stderr.trim(),
  };
}

/** The SDK's two HTTP transports report a status in four ways. */
export function statusOf(error: unknown): number | undefined {
  if (error instanceof InsufficientScopeError) return 403;
  const { status, code, event, message } = error as Record<string, unknown>;
  const found = status ?? (event ? code : /^Error POSTing.*?HTTP (\d+)/.exec(String(message))?.[1]);
  return Number(found) || undefined;
}

export function remoteFault(error: unknown, server: RemoteServer): Fault {
  if (isRpcError(error) || isKiwiError(error)) return rejected(error);
  const status = statusOf(error);
  if (status && status >= 300) return { ...statusFault(status, error), http_status: status };
  if (error instanceof TypeError) return networkFault(error, server.url);
  const isLost =
    error instanceof ProtocolError ||
    (error instanceof SdkError && error.code === SdkErrorCode.ConnectionClosed) ||
    (!status && "event" in Object(error));
  if (isLost) {
    return {
      reason: "closed",
      diagnosis: "The server closed the connection before it answered.",
      hint: "It may have done the work. The next call connects again.",
    };
  }
  if (/protocol version|origin does not match/.test(messageOf(error))) return rejected(error);
  return {
    reason: "not_mcp",
    diagnosis: "The address answers, but what it serves is not MCP.",
    hint: "This may be the service's web page. An MCP address usually ends in /mcp or /sse.",
  };
}

function statusFault(status: number, error: unknown): Fault {
  const said = excerpt(messageOf(error).replace(/^(?:Error POSTing[^:]*|SSE error): /, ""));
  if (status === 401 || status === 403) {
    return {
      reason: "unauthorized",
      diagnosis: `HTTP ${status}: the credentials are missing or were not accepted.`,
      hint: "Pass auth, or the header that the server asks for, and check that the key is current.",
    };
  }
  if (status === 404) {
    return {
      reason: "not_found",
      diagnosis: "HTTP 404: the host is there, but has nothing at this path.",
      hint: "Check the path. An MCP address usually ends in /mcp or /sse.",
    };
  }
  if (status < 400) {
    return {
      reason: "redirect",
      diagnosis: `HTTP ${status}: the server sends callers elsewhere. ${said}`,
      hint: "Credentials never follow a redirect to another origin, nor a sign-in to another path. If you trust the new address, use it as the url.",
    };
  }
  return {
    reason: "http_error",
    diagnosis: `HTTP ${status}${said && !said.startsWith("<") ? `: ${said}` : "."}`,
    hint:
      status >= 500 ? "The fault is the server's. Try again later." : "Check the URL and headers.",
  };
}

/** What a server says to the kind of request that its transport does not use. */
const WRONG_TRANSPORT = new Set([400, 404, 405, 406, 415, 501]);

/** Of the faults of both transports, the one that is the cause and no mere mismatch. */
export function primaryFault(http: Fault, sse: Fault): Fault {
  const isMismatch = (fault: Fault): boolean => WRONG_TRANSPORT.has(fault.http_status ?? 0);
  if (http.reason === "not_mcp") return sse.reason === "unauthorized" ? sse : http;
  return isMismatch(http) && !isMismatch(sse) ? sse : http;
}
