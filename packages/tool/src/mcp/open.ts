import { setTimeout as sleep } from "node:timers/promises";
import { isKiwiError } from "@kiwi/core/plugin";
import { messageOf, withTimeout } from "@kiwi/util";
import { ProtocolErrorCode } from "@modelcontextprotocol/client";
import type { Fault } from "../http/network-fault.js";
import { Connection } from "./connection.js";
import { primaryFault, serverError } from "./diagnosis.js";
import type { RemoteServer, Server, StartChild } from "./server.js";

// The wrong transport may simply never answer, so neither is waited for long on its own.
const SSE_WAIT_MS = 600;
const HTTP_WAIT_MS = 3000;
/** For a server to notice that the stream which kept it busy has been closed. */
const RETRY_DELAY_MS = 200;

type Outcome = Connection | Fault;

/** Connects over whichever transport the server speaks. An aborted signal counts as silence. */
export async function openConnection(
  server: Server,
  startChild: StartChild,
  signal: AbortSignal,
): Promise<Connection> {
  const outcome =
    server.transport === "stdio"
      ? await tryConnect(server, startChild, signal)
      : await findTransport(server, startChild, signal);
  if (outcome instanceof Connection) return outcome;
  throw serverError(server, outcome);
}

async function tryConnect(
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
    if (isKiwiError(error) && error.code === "approval_required") throw error;
    // Asking first would cost every other server a round trip, and ends some of them.
    return !negotiate && wantsNewerProtocol(error)
      ? tryConnect(server, startChild, signal, true)
      : fault;
  }
}

function wantsNewerProtocol(error: unknown): boolean {
  const code = ProtocolErrorCode.UnsupportedProtocolVersion;
  return (error as { code?: unknown }).code === code || messageOf(error).includes(String(code));
}

/** The other transport would fare no better, and would ask for one more refresh. */
const isAboutSignIn = ({ signIn }: RemoteServer, outcome?: Outcome): boolean =>
  !!signIn &&
  !(outcome instanceof Connection) &&
  (outcome?.http_status === 401 || outcome?.reason === "refresh_failed");

async function findTransport(
  server: RemoteServer,
  startChild: StartChild,
  signal: AbortSignal,
): Promise<Outcome> {
  if (server.transport === "sse") {
    // It is closed before the other is tried: some servers take no POST while a stream is open.
    const outcome = await withTimeout(signal, SSE_WAIT_MS / 1000, (limit) =>
      tryConnect(server, startChild, limit),
    );
    if (outcome instanceof Connection || signal.aborted) return outcome;
  }

  const race = new AbortController();
  const running = AbortSignal.any([signal, race.signal]);
  const tryTransport = async (
    transport: RemoteServer["transport"],
    tries = 1,
  ): Promise<Outcome> => {
    const outcome = await tryConnect({ ...server, transport }, startChild, running);
    if (outcome instanceof Connection) {
      if (race.signal.aborted) await outcome.close();
      race.abort();
    } else if (outcome.http_status === 500 && tries > 1) {
      await sleep(RETRY_DELAY_MS);
      if (!running.aborted) return tryTransport(transport, tries - 1);
    }
    return outcome;
  };

  const streamable = tryTransport("http", 2);
  const early = await Promise.race([streamable, sleep(HTTP_WAIT_MS, undefined, { ref: false })]);
  if (running.aborted || isAboutSignIn(server, early)) return streamable;
  const [http, sse] = await Promise.all([streamable, tryTransport("sse")]);
  if (http instanceof Connection && (http.isOpen || !(sse instanceof Connection))) return http;
  return sse instanceof Connection ? sse : primaryFault(http as Fault, sse);
}
