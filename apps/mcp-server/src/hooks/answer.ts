import { isAbsolute } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { CallOptions, Kiwi } from "@kiwi/core";
import { isRecord, untilAborted } from "@kiwi/util";
import { openKiwi } from "../compose.js";
import { nearestProject } from "../config/paths.js";
import { type Environment, loadSettings } from "../config/settings.js";
import { decodeInput } from "../text-input.js";
import { forgetOldConversations, isFirstMention } from "./conversation.js";
import { DIALECTS, dialectOf } from "./dialects.js";
import { promptEmbedder } from "./prompt-embedder.js";

/** Time spent on nothing, as for another process's lock. A slow machine alone does not use it up. */
const MOST_IDLE_MS = 2_000;
const MOST_MS = 8_000;
const CLOSING_MS = 100;

const POINTERS_LEAD =
  "Kiwi's library has items that may fit this request. Its load tool reads one.";

export interface HookOptions {
  env: Environment;
  plugins?: string[];
}

/** Options for a call that ends as soon as the user would be kept waiting. */
function impatient(): CallOptions & { signal: AbortSignal } {
  const controller = new AbortController();
  const giveUp = (why: string): void => controller.abort(new Error(why));
  const before = performance.eventLoopUtilization();
  setInterval(() => {
    const { idle, active } = performance.eventLoopUtilization(before);
    if (idle > MOST_IDLE_MS || idle + active > MOST_MS) giveUp("The answer took too long.");
  }, 50);
  return {
    caller: "agent",
    signal: controller.signal,
    // This comes after a first batch of files, which stays indexed.
    onProgress: ({ message }) => message === "Indexing" && giveUp("The index is not up to date."),
  };
}

async function pointersFor(
  kiwi: Kiwi,
  prompt: string,
  isNew: (item: string) => boolean,
  options: CallOptions,
): Promise<string> {
  const { pointers } = await kiwi.suggest({ prompt }, options);
  // An answer that comes too late is not shown, and must not count as a mention.
  options.signal?.throwIfAborted();
  const lines = pointers.filter(({ type, id }) => isNew(`${type} ${id}`)).map(({ line }) => line);
  return lines.length > 0 ? [POINTERS_LEAD, ...lines].join("\n- ") : "";
}

async function answer(
  client: string,
  { env, plugins }: HookOptions,
  options: CallOptions,
  opened: (kiwi: Kiwi) => void,
): Promise<object | undefined> {
  const dialect = dialectOf(client);
  if (!dialect) throw new Error(`The clients with hooks are ${Object.keys(DIALECTS).join(", ")}.`);
  const event: unknown = JSON.parse(decodeInput(await buffer(process.stdin), "The event"));
  if (!isRecord(event)) throw new Error("The event is not a JSON object.");
  const { hook_event_name: name, prompt, conversation_id, session_id } = event;
  const isPrompt = name === dialect.events.prompt && typeof prompt === "string";
  if (!isPrompt && name !== dialect.events.start) return undefined;

  const settings = await loadSettings(env);
  const { userPath, cachePath } = settings;
  const embedder = isPrompt ? promptEmbedder(settings) : undefined;
  const projectPath = dialect
    .folders(event, env)
    .filter((folder): folder is string => typeof folder === "string" && isAbsolute(folder))
    .map((folder) => nearestProject(folder, userPath))
    .find(Boolean);
  const kiwi = await openKiwi(settings, {
    ...{ projectPath, plugins, readOnly: true },
    backEnds: { embedder, registry: undefined },
  });
  opened(kiwi);

  let context: string;
  if (isPrompt) {
    const conversation = conversation_id || session_id;
    const isNew = (item: string): boolean =>
      !conversation || isFirstMention(cachePath, `${client} ${conversation}`, item);
    context = await pointersFor(kiwi, prompt, isNew, options);
  } else {
    forgetOldConversations(cachePath);
    const { overview, items, open } = await kiwi.overview({}, options);
    context = items > 0 || open ? overview : "";
  }
  return context ? dialect.reply(String(name), context) : undefined;
}

/** The reply to the event on standard input, if there is anything to say. For a process that then ends. */
export async function answerHook(client: string, given: HookOptions): Promise<object | undefined> {
  const options = impatient();
  let kiwi: Kiwi | undefined;
  const opened = (one: Kiwi): void => {
    kiwi = one;
  };
  try {
    return await untilAborted(answer(client, given, options, opened), options.signal);
  } finally {
    await Promise.race([kiwi?.close(), sleep(CLOSING_MS)]);
  }
}
