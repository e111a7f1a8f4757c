import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { type ErrorCode, KiwiError, toKiwiError } from "@kiwi/core/plugin";
import { fromJson, messageOf, toJson } from "@kiwi/util";

import { answer } from "./endpoints.js";
import { Gate } from "./gate.js";
import { type PageFile, readPageFiles } from "./page-files.js";
import type { Endpoint } from "./protocol.js";
import type { Services } from "./visit.js";

const HOST = "127.0.0.1";
/** The same from run to run where it is free, so that bookmarks and open tabs go on working. */
const USUAL_PORT = 5494;

const POLICY = [
  "default-src 'none'",
  ...["script-src", "style-src", "img-src", "connect-src"].map((kind) => `${kind} 'self'`),
  ...["base-uri", "form-action", "frame-ancestors"].map((kind) => `${kind} 'none'`),
  // Only the sanitiser may turn text into elements.
  "require-trusted-types-for 'script'",
  "trusted-types dompurify",
];

const HEADERS = new Map([
  ["Content-Security-Policy", POLICY.join("; ")],
  ["Referrer-Policy", "no-referrer"],
  ["X-Content-Type-Options", "nosniff"],
  ["X-DNS-Prefetch-Control", "off"],
  ["Cross-Origin-Opener-Policy", "same-origin"],
  ["Cross-Origin-Resource-Policy", "same-origin"],
  ["Cache-Control", "no-store"],
]);

const STATUSES: Partial<Record<ErrorCode, number>> = {
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  internal: 500,
  unavailable: 503,
};

export interface Ui {
  /** With the token, in the fragment, which a browser sends nowhere. */
  url: string;
  /** Lets one browser in, once. */
  oneTimeUrl: string;
  close(): void;
}

async function readInput(request: IncomingMessage, limit: number): Promise<unknown> {
  // Node reads no more than the length says, and a browser always gives it.
  const { "content-length": length = 0, "transfer-encoding": chunked } = request.headers;
  if (Number(length) > limit) {
    throw new KiwiError({
      code: "too_large",
      message: `The request is over the limit of ${limit} bytes.`,
      hint: "Change a file of this size in your editor.",
    });
  }
  const input = request.method === "POST" && !chunked && fromJson((await text(request)) || "{}");
  if (input) return input;
  throw new KiwiError({
    code: "invalid_argument",
    message: "The request is not one that the page sends.",
    hint: "POST a JSON object, with its Content-Length.",
  });
}

function sendJson(response: ServerResponse, status: number, value: object): void {
  const body = toJson(value);
  response.writeHead(status, { "Content-Type": "application/json" }).end(body);
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? USUAL_PORT, HOST), "listening");
  } catch (cause) {
    if (port === undefined) return listen(server, 0);
    throw new KiwiError({
      code: "unavailable",
      message: `Cannot listen on port ${port}: ${messageOf(cause)}`,
      hint: "Choose another, or leave out --port for a free one.",
      cause,
    });
  }
}

export async function serveUi(services: Services, port?: number): Promise<Ui> {
  const { kiwi } = services;
  const files = readPageFiles();
  const gate = new Gate();

  async function route(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { headers, url = "" } = request;
    const [path = "", query] = url.split("?");
    gate.checkAddress(headers);
    if (!path.startsWith("/api/")) {
      // Every view has an address of its own, and all are the same empty page.
      const { mediaType, bytes } = (files.get(path) ?? files.get("/index.html")) as PageFile;
      return response.writeHead(200, { "Content-Type": mediaType }).end(bytes);
    }
    if (path === "/api/enter") return sendJson(response, 200, { token: gate.enter(headers) });
    gate.checkToken(headers);
    const input = await readInput(request, kiwi.limits.request_bytes);
    const left = new AbortController();
    response.once("close", () => response.writableEnded || left.abort());
    const reading = { caller: "person" as const, signal: left.signal, quick: query === "quick" };
    const visit = { ...services, reading };
    sendJson(response, 200, await answer(visit, path.slice("/api/".length) as Endpoint, input));
  }

  const server = createServer((request, response) => {
    route(request, response.setHeaders(HEADERS)).catch((thrown) => {
      const error = toKiwiError(thrown);
      sendJson(response, STATUSES[error.code] ?? 400, error.toJSON());
    });
  });
  await listen(server, port);
  // Opens the indexes while the browser starts. The page meets any failure again, and shows it.
  kiwi.withCall({}, (call) => call.count({ shadowed: true })).catch(() => {});
  const origin = `http://${HOST}:${(server.address() as AddressInfo).port}`;
  return {
    url: `${origin}/#token=${gate.token}`,
    oneTimeUrl: `${origin}/#ticket=${gate.ticket}`,
    close: () => server.close().closeAllConnections(),
  };
}
