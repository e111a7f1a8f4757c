import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@kiwi/core/plugin";
import { ProtocolErrorCode } from "@modelcontextprotocol/client";
import { Connection } from "./connection.js";
import { type Fault, likelierCause, serverError } from "./diagnosis.js";
import type { RemoteServer, Server, StartChild } from "./server.js";

/** How long the preferred transport has to itself. The wrong one may simply never answer. */
const HEAD_START_MS = 600;

type Outcome = Connection | Fault;

/** Connects over whichever transport the server speaks. An aborted signal counts as silence. */
export async function openConnection(
  server: Server,
  startChild: StartChild,
  signal: AbortSignal,
): Promise<Connection> {
  const outcome =
    server.transport === "stdio"
      ? await attempt(server, startChild, signal)
      : await tryBoth(server, startChild, signal);
  if (outcome instanceof Connection) return outcome;
  throw serverError(server, outcome);
}

async function attempt(
  server: Server,
  startChild: StartChild,
  signal: AbortSignal,
  negotiate = false,
): Promise<Outcome> {
  const connection = new Connection(server, startChild, negotiate);
  try {
    await connection.open(signal);
    return connection;
  } catch (error) {
    const fault = connection.diagnose(error, signal);
    await connection.close();
    // Asking first would cost every other server a round trip, and ends some of them.
    return !negotiate && wantsNewerProtocol(error)
      ? attempt(server, startChild, signal, true)
      : fault;
  }
}

function wantsNewerProtocol(error: unknown): boolean {
  const code = ProtocolErrorCode.UnsupportedProtocolVersion;
  return (error as { code?: unknown }).code === code || messageOf(error).includes(String(code));
}

async function tryBoth(
  server: RemoteServer,
  startChild: StartChild,
  signal: AbortSignal,
): Promise<Outcome> {
  const race = new AbortController();
  const running = AbortSignal.any([signal, race.signal]);
  const enter = async (transport: RemoteServer["transport"]): Promise<Outcome> => {
    const outcome = await attempt({ ...server, transport }, startChild, running);
    if (!(outcome instanceof Connection)) return outcome;
    if (race.signal.aborted) await outcome.close();
    race.abort();
    return outcome;
  };

  const preferred = enter(server.transport);
  await Promise.race([preferred, sleep(HEAD_START_MS, undefined, { ref: false })]);
  if (running.aborted) return preferred;
  const isSse = server.transport === "sse";
  const other = enter(isSse ? "http" : "sse");
  const [http, sse] = await Promise.all(isSse ? [other, preferred] : [preferred, other]);
  if (http instanceof Connection && (http.isOpen || !(sse instanceof Connection))) return http;
  return sse instanceof Connection ? sse : likelierCause(http as Fault, sse);
}
