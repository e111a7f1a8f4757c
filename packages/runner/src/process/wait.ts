import type { Socket } from "node:net";
import type { Readable } from "node:stream";
import { untilAborted, withTimeout } from "@kiwi/util";
import type { Sandbox, SandboxRequest } from "../confinement/sandbox.js";
import { rootFolder } from "./find-command.js";
import type { SupervisedChild } from "./supervisor.js";

/** Takes what a pipe delivers. A promise asks for no more until it has settled. */
export interface Sink {
  write(bytes: Buffer): Promise<void> | undefined;
}

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
  /** Why Kiwi stopped it, if it did. */
  stopped?: "timeout" | "abort";
}

interface WaitLimits {
  seconds: number;
  signal?: AbortSignal;
  /** Called just before the child is ended. */
  onStop?(): void;
}

const KEPT_BYTES = 64 * 1024;
const DRAIN_POLL_MS = 100;
// More than a pipe holds, so whatever comes beyond it is not from the process that ended.
const MAX_DRAIN_BYTES = 4 * 1024 * 1024;

/**
 * Feeds a pipe to a sink. The function that it returns, called once the process has ended, waits
 * for the rest, but not for a child in the background that keeps the pipe open.
 */
function drain(pipe: Readable, sink: Sink): () => Promise<void> {
  let bytes = 0;
  const take = (chunk: Buffer): void => {
    bytes += chunk.length;
    const busy = sink.write(chunk);
    if (!busy) return;
    pipe.pause();
    void busy.then(() => pipe.resume());
  };
  pipe.on("data", take).on("error", () => {});

  return () =>
    new Promise((resolve) => {
      if (pipe.readableEnded || pipe.destroyed) return resolve();
      const limit = bytes + MAX_DRAIN_BYTES;
      const deadline = Date.now() + 10 * DRAIN_POLL_MS;
      let seen = -1;
      const done = (): void => {
        clearInterval(timer);
        (pipe.off("data", take).resume() as Socket).unref();
        resolve();
      };
      const timer = setInterval(() => {
        const isIdle = seen === bytes || (seen >= 0 && Date.now() > deadline);
        if (bytes > limit || (isIdle && !pipe.isPaused())) done();
        seen = bytes;
      }, DRAIN_POLL_MS);
      pipe.once("close", done);
    });
}

/** Waits for a child to end, or ends it. There is a sink for each of its outputs. */
export async function waitForExit(
  child: SupervisedChild,
  sinks: Sink[],
  { seconds, signal, onStop }: WaitLimits,
): Promise<Exit> {
  const { process, exited } = child;
  const drains = sinks.map((sink, at) => drain(child.outputs[at] as Readable, sink));
  let stopped: Exit["stopped"];
  try {
    await withTimeout(signal, seconds, (limit) => untilAborted(exited, limit));
  } catch {
    stopped = signal?.aborted ? "abort" : "timeout";
    onStop?.();
    await child.stop();
    await exited;
  }
  await Promise.all(drains.map((finish) => finish()));
  return { code: process.exitCode, signal: process.signalCode, stopped };
}

/** A sink that keeps only the last bytes. */
export class Tail implements Sink {
  bytes = Buffer.alloc(0);

  constructor(private readonly size: number) {}

  write(bytes: Buffer): undefined {
    this.bytes = Buffer.concat([this.bytes, bytes]).subarray(-this.size);
  }
}

/** Runs a command of Kiwi's own, such as an installer, where no project's settings can reach it. */
export async function runInternalCommand(
  starter: Pick<Sandbox, "start">,
  request: Omit<SandboxRequest, "cwd"> & WaitLimits & { input?: string },
): Promise<Exit & Pick<SupervisedChild, "denialHint"> & { stdout: string; stderr: string }> {
  const child = await starter.start({ ...request, cwd: rootFolder() });
  const [stdout, stderr] = [new Tail(KEPT_BYTES), new Tail(KEPT_BYTES)];
  child.process.stdin.end(request.input);
  const exit = await waitForExit(child, [stdout, stderr], request);
  request.signal?.throwIfAborted();
  return {
    ...exit,
    denialHint: child.denialHint,
    stdout: stdout.bytes.toString(),
    stderr: stderr.bytes.toString(),
  };
}
