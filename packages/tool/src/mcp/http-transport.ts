import { markBigInts } from "@kiwi/util";
import {
  type FetchLike,
  type JSONRPCMessage,
  ProtocolErrorCode,
  SSEClientTransport,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";

type SendOptions = Parameters<StreamableHTTPClientTransport["send"]>[1];

export const STREAM_LOST = "The stream ended before the answer.";

/**
 * Declines, in the server's name, the open-ended stream for its notifications. Kiwi has no use for
 * them, and some servers can answer nothing else while it is open.
 */
export const withoutNotificationStream =
  (fetch: FetchLike): FetchLike =>
  async (url, init) =>
    init?.method === "GET" && !new Headers(init.headers).has("last-event-id")
      ? new Response(null, { status: 405 })
      : fetch(url, init);

/** Fails a request whose stream has ended for good, where the SDK would wait for its time-out. */
export class HttpTransport extends StreamableHTTPClientTransport {
  readonly #unanswered = new Set<unknown>();

  override async start(): Promise<void> {
    const deliver = this.onmessage;
    this.onmessage = (message) => {
      if (!("method" in message)) this.#unanswered.delete(message.id);
      deliver?.(message);
    };
    await super.start();
  }

  override async send(message: JSONRPCMessage, options?: SendOptions): Promise<void> {
    if (!("method" in message && "id" in message)) return super.send(message, options);
    const { id } = message;
    const onRequestStreamEnd = (): void => {
      if (!this.#unanswered.has(id)) return;
      const error = { code: ProtocolErrorCode.InternalError, message: STREAM_LOST };
      this.onmessage?.({ jsonrpc: "2.0", id, error });
    };
    this.#unanswered.add(id);
    await super.send(markBigInts(message), { onRequestStreamEnd, ...options });
  }
}

export class SseTransport extends SSEClientTransport {
  override send(message: JSONRPCMessage): Promise<void> {
    return super.send(markBigInts(message));
  }
}
