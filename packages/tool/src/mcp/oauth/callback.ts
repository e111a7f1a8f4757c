import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { finished } from "node:stream/promises";
import { KiwiError } from "@kiwi/core/plugin";
import { attempt, codeOf } from "@kiwi/util";
import type { OAuthSettings } from "../parameters.js";

export interface Callback {
  /** The redirect URI. */
  url: string;
  /** The query with which the browser comes back. */
  answer: Promise<URLSearchParams>;
  /** Shows this text in the browser, if that came back, and stops listening. */
  close(text: string): Promise<void>;
}

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

/** Plain text, so that nothing a server said can be markup. */
const show = (response: ServerResponse, status: number, text: string): ServerResponse =>
  response
    .writeHead(status, {
      "content-type": "text/plain; charset=utf-8",
      "x-content-type-options": "nosniff",
      "cache-control": "no-store",
      connection: "close",
    })
    .end(`${text}\n`);

function addressFor({ redirect_uri, callback_port = 0 }: OAuthSettings): URL {
  const url = attempt(() => new URL(redirect_uri ?? `http://127.0.0.1:${callback_port}/callback`));
  if (url?.protocol === "http:" && LOOPBACK.includes(url.hostname)) return url;
  throw new KiwiError({
    code: "invalid_argument",
    message: "The redirect URI is not an http:// address of this machine.",
    hint: "Register one such as http://127.0.0.1:8765/callback with the service, and give that.",
  });
}

/** Listens on loopback for the browser's return. Without a port in the settings, on any free one. */
export async function listenForCallback(settings: OAuthSettings): Promise<Callback> {
  const url = addressFor(settings);
  const server = createServer();
  let waiting: ServerResponse | undefined;
  const answer = new Promise<URLSearchParams>((resolve) => {
    server.on("request", (request, response) => {
      const asked = attempt(() => new URL(request.url ?? "", url));
      const query = asked?.pathname === url.pathname ? asked.searchParams : undefined;
      // Browsers also ask for icons, and editors probe a port that has opened.
      if (waiting || !query || !(query.has("code") || query.has("error"))) {
        show(response, 404, "Kiwi is waiting for a sign-in, and this is none.");
        return;
      }
      waiting = response;
      resolve(query);
    });
  });
  server.listen(Number(url.port), url.hostname === "[::1]" ? "::1" : "127.0.0.1");
  await once(server, "listening").catch((error: unknown) => {
    throw new KiwiError({
      code: "unavailable",
      message: `Cannot listen on ${url.host} for the end of the sign-in (${codeOf(error)}).`,
      hint: "Close the program that uses the port, or choose another with --callback-port.",
    });
  });
  const isFixed = Number(url.port) > 0;
  url.port = String((server.address() as AddressInfo).port);
  return {
    // A registered one is compared letter by letter.
    url: (isFixed && settings.redirect_uri) || url.href,
    answer,
    async close(text) {
      server.close();
      if (waiting && !waiting.destroyed) await finished(show(waiting, 200, text)).catch(() => {});
      server.closeAllConnections();
    },
  };
}
