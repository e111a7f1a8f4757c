import { recall, remember } from "./storage.js";

const KEY = "token";

/** Moves the token out of the address and into storage, where reloads and new tabs find it. */
export async function takeToken(): Promise<void> {
  const given = /^#(?:token|ticket)=(\w+)$/.exec(location.hash)?.[1];
  if (!given) return;
  history.replaceState(null, "", location.pathname + location.search);
  // The server is asked first, so that a made-up link cannot replace a token that works.
  const reply = await post("enter", {}, { token: given })
    .then((response) => response.json())
    .catch(() => undefined);
  if (reply?.token) remember(KEY, reply.token);
}

export function post(
  name: string,
  input: object,
  { token = recall(KEY), signal }: { token?: string; signal?: AbortSignal },
): Promise<Response> {
  return fetch(`/api/${name}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${token ?? ""}`, "Content-Type": "application/json" },
    body: JSON.stringify(input),
    // Under the page's own policy some browsers would send the Origin "null".
    referrerPolicy: "strict-origin",
    signal,
  });
}
