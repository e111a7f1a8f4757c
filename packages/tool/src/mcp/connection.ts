import { setTimeout as sleep } from "node:timers/promises";
import { isKiwiError, KiwiError, type Progress } from "@kiwi/core/plugin";
import { messageOf, timerDelay, untilAborted, withTimeout } from "@kiwi/util";
import {
  Client,
  ProtocolErrorCode,
  type RequestOptions as SdkOptions,
  SseError,
  type Tool,
} from "@modelcontextprotocol/client";
import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import * as z from "zod";
import type { Fault } from "../http/network-fault.js";
import { ToolCaller } from "./call-tool.js";
import {
  isRpcError,
  localFault,
  NO_ANSWER,
  remoteFault,
  serverError,
  statusOf,
} from "./diagnosis.js";
import { withExactNumbers } from "./exact-numbers.js";
import { HttpTransport, SseTransport, withoutNotificationStream } from "./http-transport.js";
import { Authorizer } from "./oauth/authorizer.js";
import { textsOf } from "./result.js";
import type { LocalServer, RemoteServer, Server, StartChild } from "./server.js";
import { StdioTransport } from "./stdio-transport.js";

export interface Request {
  method: string;
  params?: Record<string, unknown>;
}

export interface RequestOptions {
  signal: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Of the tool that is called, which says what is to be repeated in headers. */
  inputSchema?: Record<string, unknown>;
}

// The SDK's own schemas refuse a whole list for one tool that is slightly off.
const ANY_RESULT = z.looseObject({});
// The caller's signal sets the limit, in place of the SDK's own minute.
const NO_TIMEOUT = timerDelay(Infinity);
const CLOSE_WAIT_MS = 500;
const PROBE_SECONDS = 1;

/** One session with one server, over the one transport that `server` names. */
export class Connection {
  isOpen = false;
  /** The server refused a request because it has forgotten this session. */
  expired = false;

  readonly tools = new ToolCaller(this);

  readonly #client: Client;
  readonly #tasks = new TasksClientExtension();
  readonly #transport: StdioTransport | HttpTransport | SseTransport;
  readonly #authorizer: Authorizer | undefined;
  #closing: Promise<void> | undefined;

  /** `negotiate` also reaches servers that have dropped the `initialize` handshake. */
  constructor(
    readonly server: Server,
    startChild: StartChild,
    negotiate = false,
  ) {
    if (server.transport === "stdio") this.#transport = new StdioTransport(server, startChild);
    else {
      this.#authorizer = new Authorizer(server);
      this.#transport = remoteTransport(server, this.#authorizer);
    }
    this.#client = new Client(
      { name: "kiwi", version: "1" },
      negotiate
        ? { versionNegotiation: { mode: "auto" }, extensions: [this.#tasks] }
        : { versionNegotiation: { mode: "legacy" } },
    );
    this.#client.onclose = () => {
      this.isOpen = false;
    };
    // An SSE session ends with its stream, though the SDK would quietly open another.
    this.#client.onerror = (error) => {
      if (error instanceof SseError) void this.close();
    };
  }

  /** Rejects with the SDK's error, which `diagnose` explains. */
  async open(signal: AbortSignal): Promise<void> {
    await untilAborted(this.#client.connect(this.#transport, { timeout: NO_TIMEOUT }), signal);
    this.isOpen = true;
  }

  get hasTools(): boolean {
    return this.#client.getServerCapabilities()?.tools !== undefined;
  }

  get announcesResources(): boolean {
    return this.#client.getServerCapabilities()?.resources !== undefined;
  }

  /** It speaks 2026-07-28 or later. */
  get isModern(): boolean {
    return this.#client.getProtocolEra() === "modern";
  }

  /** Its tools may want arguments repeated in headers, by `x-mcp-header`. */
  get takesHeaders(): boolean {
    return this.isModern && this.server.transport !== "stdio";
  }

  /** Its tools may want to be called as tasks. A modern server starts one unasked. */
  get takesTasks(): boolean {
    return !this.isModern && !!this.#client.getServerCapabilities()?.tasks?.requests?.tools?.call;
  }

  /** Whether the server still answers at all. An error is an answer. */
  answers(): Promise<boolean> {
    const method = this.isModern ? "server/discover" : "ping";
    return withTimeout(undefined, PROBE_SECONDS, (signal) =>
      this.request({ method }, { signal }),
    ).then(
      () => true,
      (error) => isKiwiError(error) && "rpc_code" in error.details,
    );
  }

  async request(
    request: Request,
    { signal, onProgress, inputSchema }: RequestOptions,
  ): Promise<Record<string, unknown>> {
    try {
      const options: SdkOptions = {
        signal,
        timeout: NO_TIMEOUT,
        onprogress:
          onProgress &&
          (({ progress, total, message }) =>
            onProgress({ done: progress, total, message: this.#masked(message) })),
      };
      const result = this.#masked(
        await (inputSchema
          ? this.#callWithHeaders(request, inputSchema, options)
          : this.#client.request(request, ANY_RESULT, options)),
      );
      if (result.isError !== true) return result;
      return { ...result, denialHint: this.#denialHint(textsOf(result).join("\n")) };
    } catch (error) {
      if (signal.aborted) throw signal.reason;
      if (isRpcError(error))
        throw rpcError(error.code, this.#masked(error.message), this.#denialHint(error.message));
      const status = statusOf(error);
      // The protocol says 404, but many servers say 400.
      if (status === 404 || (status === 400 && /session|initializ/i.test(messageOf(error)))) {
        this.expired = true;
      }
      if (this.expired || !status) this.isOpen = false;
      throw serverError(this.server, this.diagnose(error, signal));
    }
  }

  diagnose(error: unknown, signal: AbortSignal): Fault {
    const transport = this.#transport;
    if (!(transport instanceof StdioTransport)) {
      if (signal.aborted) return NO_ANSWER;
      // Before the diagnosis shortens it, which could leave half a token.
      if (error instanceof Error) Reflect.set(error, "message", this.#masked(error.message));
      const fault = remoteFault(error, this.server as RemoteServer);
      return this.#authorizer?.explain(fault) ?? fault;
    }
    return signal.aborted
      ? { ...NO_ANSWER, stderr: transport.stderr.trim() }
      : localFault(error, this.server as LocalServer, transport);
  }

  close(): Promise<void> {
    this.isOpen = false;
    this.#closing ??= this.#disconnect();
    return this.#closing;
  }

  /** The definition has no `outputSchema`, which a big integer's digits would not fit. */
  async #callWithHeaders(
    { params }: Request,
    inputSchema: object,
    options: SdkOptions,
  ): Promise<Record<string, unknown>> {
    const named = { ...params, name: String(params?.name) };
    const toolDefinition = { name: named.name, inputSchema } as Tool;
    const outcome = await this.#tasks.callTool(named, { ...options, toolDefinition });
    return outcome.kind === "task" ? outcome.task : outcome.result;
  }

  /** Servers repeat what they were sent, and only the connection knows which tokens that was. */
  #masked<T>(value: T): T {
    return this.#authorizer ? this.#authorizer.masked(value) : value;
  }

  #denialHint(text: string): string | undefined {
    return this.#transport instanceof StdioTransport ? this.#transport.denialHint(text) : undefined;
  }

  async #disconnect(): Promise<void> {
    if (this.#transport instanceof HttpTransport) {
      const told = this.#transport.terminateSession().catch(() => {});
      await Promise.race([told, sleep(CLOSE_WAIT_MS, undefined, { ref: false })]);
    }
    await Promise.all([this.#transport.close(), this.#authorizer?.close()]);
  }
}

function remoteTransport(
  server: RemoteServer,
  { fetch }: Authorizer,
): HttpTransport | SseTransport {
  const url = new URL(server.url);
  const options = {
    requestInit: { headers: server.headers },
    redirectPolicy: "same-origin" as const,
  };
  return server.transport === "sse"
    ? new SseTransport(url, { ...options, fetch: withExactNumbers(fetch) })
    : new HttpTransport(url, {
        ...options,
        fetch: withExactNumbers(withoutNotificationStream(fetch)),
      });
}

const rpcError = (rpc_code: number, message: string, denialHint?: string): KiwiError =>
  new KiwiError({
    code: "run_failed",
    message: `The server answered with an error: ${message.slice(0, 2000)}`,
    hint:
      denialHint ??
      (rpc_code === ProtocolErrorCode.InvalidParams
        ? "Check the parameters. If the server's tools have changed, connect it again."
        : "See the server's own log and documentation."),
    details: { rpc_code },
  });
