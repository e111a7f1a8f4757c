import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import {
  CancelledNotificationSchema,
  isInitializeRequest,
  isJSONRPCRequest,
} from "@modelcontextprotocol/sdk/types.js";
import { createServer, type Service } from "../server.js";

const SESSION = "mcp-session-id";

interface Exchange {
  session: unknown;
  requestId: unknown;
  cancel(): Promise<void>;
}

/**
 * The requests under way. Each gets a server of its own, and a session is only a label that lets a
 * client cancel its own requests: so an idle client costs nothing, and none notices a restart.
 */
export class Exchanges {
  readonly #service: Service;
  readonly #open = new Set<Exchange>();

  constructor(service: Service) {
    this.#service = service;
  }

  async answer(
    request: IncomingMessage,
    response: ServerResponse,
    message: unknown,
  ): Promise<void> {
    if (isInitializeRequest(message)) response.setHeader(SESSION, randomUUID());
    const cancelled = CancelledNotificationSchema.safeParse(message).data?.params.requestId;
    if (cancelled !== undefined) await this.cancel(request, cancelled);

    const server = createServer(this.#service);
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    const exchange = {
      session: request.headers[SESSION],
      requestId: isJSONRPCRequest(message) ? message.id : undefined,
      cancel: () => server.close(),
    };
    this.#open.add(exchange);
    // Nothing is kept for a client that has gone, so its call stops.
    response.on("close", () => {
      this.#open.delete(exchange);
      void exchange.cancel();
    });
    await server.connect(transport);
    await transport.handleRequest(request, response, message);
  }

  /** Cancels one request of the sender's session, or all of them. */
  async cancel({ headers }: IncomingMessage, requestId?: unknown): Promise<void> {
    for (const exchange of this.#open) {
      const isTheirs = exchange.session !== undefined && exchange.session === headers[SESSION];
      if (isTheirs && (requestId === undefined || requestId === exchange.requestId))
        await exchange.cancel();
    }
  }
}
