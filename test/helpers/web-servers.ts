import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { answer, TOY_TOOLS } from "./toy-server.js";

export interface Seen {
  method: string;
  url: string;
  headers: IncomingHttpHeaders;
  body: string;
}

type Respond = (request: Seen, response: ServerResponse) => unknown;

/** A server on loopback that notes each request, and ends with the test. */
export async function webServer(respond: Respond) {
  const seen: Seen[] = [];
  const server = createServer(async (incoming, response) => {
    const { method = "", url = "", headers } = incoming;
    const request = { method, url, headers, body: await text(incoming).catch(() => "") };
    seen.push(request);
    respond(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () =>
    new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections());
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, seen, stop };
}

export const sendJson = (response: ServerResponse, value: unknown, status = 200) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));

export const openStream = (response: ServerResponse) =>
  response.writeHead(200, { "content-type": "text/event-stream" }).write(": open\n\n");

/** Speaks Streamable HTTP alone. `tools` may be changed while it runs. */
export const streamable =
  (tools: object[] = TOY_TOOLS): Respond =>
  ({ method, body }, response) => {
    if (method !== "POST") return response.writeHead(405).end();
    const message = JSON.parse(body);
    if (message.id === undefined) return response.writeHead(202).end();
    const reply = answer(message, tools as typeof TOY_TOOLS);
    return reply && sendJson(response, reply);
  };

/** Speaks the older SSE transport alone. */
export function olderSse(): Respond {
  const streams: ServerResponse[] = [];
  return ({ method, url, body }, response) => {
    if (method === "GET") {
      openStream(response);
      return response.write(`event: endpoint\ndata: /messages/${streams.push(response) - 1}\n\n`);
    }
    const stream = streams[Number(url.split("/messages/")[1])];
    if (!stream) return response.writeHead(404).end();
    const reply = answer(JSON.parse(body));
    if (reply) stream.write(`data: ${JSON.stringify(reply)}\n\n`);
    return response.writeHead(202).end();
  };
}
