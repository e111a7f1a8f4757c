import { request } from "node:http";
import { text } from "node:stream/consumers";
import { startUi } from "../../../../scripts/lib/browser.js";
import type { Sandbox } from "./sandbox.js";

export type Ui = Awaited<ReturnType<typeof serveUi>>;

/** Starts `kiwi ui` in a sandbox, until that closes. */
export async function serveUi(box: Sandbox, options?: { args?: string[]; kiwi?: string }) {
  const ui = await startUi(box, options);
  box.onClose(ui.stop);

  /** Unlike `fetch`, this sends any path and any Host as they are given. */
  const send = (path: string, headers: Record<string, string> = {}, body?: string) =>
    new Promise<{ status?: number; headers: Record<string, unknown>; text: string }>(
      (resolve, reject) => {
        const method = body === undefined ? "GET" : "POST";
        request(ui.origin, { path, method, headers }, async (reply) =>
          resolve({ status: reply.statusCode, headers: reply.headers, text: await text(reply) }),
        )
          .on("error", reject)
          .end(body);
      },
    );
  const authorization = `Bearer ${ui.token}`;
  /** An endpoint's answer, or its error. */
  const ask = async (name: string, input: object = {}) =>
    JSON.parse((await send(`/api/${name}`, { authorization }, JSON.stringify(input))).text);
  return { ...ui, send, ask, authorization };
}
