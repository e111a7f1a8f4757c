import type { Readable } from "node:stream";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  ErrorCode,
  type JSONRPCMessage,
  JSONRPCMessageSchema,
  type RequestId,
} from "@modelcontextprotocol/sdk/types.js";
import { protocolError, toolFailure } from "./errors.js";
import { MessageBuffer, malformed, type Refusal, refuse } from "./message-buffer.js";
import { createServer, type Endpoint, type Service } from "./server.js";

/** Resolves once the text has left the process, or cannot. */
export type Write = (text: string) => Promise<void>;

/** How long the requests of a client that has closed the input may still take. */
const LAST_ANSWERS_MS = 1500;
const NEWLINE = 0x0a;

/** Keeps standard output for the protocol: whatever else is written to it goes to standard error. */
export function claimStandardOutput(): Write {
  const { stdout } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = (...args: unknown[]) => Reflect.apply(process.stderr.write, process.stderr, args);
  // A client that has gone also closes the input, which ends the server.
  stdout.on("error", () => {});
  return (text) => new Promise((resolve) => write(text, () => resolve()));
}

export async function serveStdio(
  service: Service,
  input: Readable,
  write: Write,
): Promise<Endpoint> {
  const transport = new LineTransport(input, write, service.kiwi.limits.request_bytes);
  await createServer(service).connect(transport);
  return { abandoned: transport.drained(), close: () => transport.close() };
}

/** One message a line. The SDK's own transport ends at a long line, and ignores a malformed one. */
class LineTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: Transport["onclose"];

  readonly #input: Readable;
  readonly #write: Write;
  readonly #line: MessageBuffer;
  readonly #unanswered = new Set<RequestId | undefined>();

  constructor(input: Readable, write: Write, limit: number) {
    this.#input = input;
    this.#write = write;
    this.#line = new MessageBuffer(limit);
  }

  async start(): Promise<void> {
    this.#input.on("data", (chunk: Buffer) => {
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
        this.#line.add(chunk.subarray(start, end));
        this.#endLine();
        start = end + 1;
      }
      if (start < chunk.length) this.#line.add(chunk.subarray(start));
    });
  }

  send(message: JSONRPCMessage): Promise<void> {
    if (!("method" in message)) this.#unanswered.delete(message.id);
    return this.#write(`${JSON.stringify(message)}\n`);
  }

  /** Resolves when the input has ended and, as far as time allows, been answered. */
  async drained(): Promise<void> {
    await new Promise((resolve) =>
      this.#input.on("end", resolve).on("close", resolve).on("error", resolve),
    );
    this.#endLine();
    const deadline = Date.now() + LAST_ANSWERS_MS;
    while (this.#unanswered.size > 0 && Date.now() < deadline) await sleep(10);
  }

  async close(): Promise<void> {
    // Calls that were just stopped are about to answer.
    await nextTurn();
    await this.#write("");
    this.onclose?.();
  }

  #endLine(): void {
    const line = this.#line.take();
    if (!line) return;
    if ("refusal" in line) {
      this.#refuse(line.refusal);
      return;
    }
    const { data: message } = JSONRPCMessageSchema.safeParse(line.json);
    if (!message) {
      const error = malformed("The request is not a JSON-RPC 2.0 message.");
      this.#refuse(refuse(line.text, error, ErrorCode.InvalidRequest));
      return;
    }
    if ("method" in message && "id" in message) this.#unanswered.add(message.id);
    else if ("method" in message && message.method === "notifications/cancelled") {
      this.#unanswered.delete(message.params?.requestId as RequestId);
    }
    this.onmessage?.(message);
  }

  #refuse({ error, code, id, isToolCall }: Refusal): void {
    const isForModel = isToolCall && id !== null && error.code === "too_large";
    const answer = isForModel
      ? { result: toolFailure(error) }
      : { error: protocolError(error, code) };
    void this.#write(`${JSON.stringify({ jsonrpc: "2.0", id, ...answer })}\n`);
  }
}
