import type { Socket } from "node:net";
import { assetPath } from "../bundled-files.js";
import { rootFolder } from "../process/find-command.js";
import type { SupervisedChild, Supervisor } from "../process/supervisor.js";
import { CHANNEL_PIPES } from "./channel.js";

const IDLE_MS = 5 * 60_000;
// For the result and for the report of an exception, before the channel's.
export const RUNNER_PIPES = { extra: 2 + CHANNEL_PIPES };

function keepAlive({ process }: SupervisedChild, kept: boolean): void {
  for (const handle of [process, ...(process.stdio as unknown as Socket[])]) {
    if (kept) handle.ref();
    else handle.unref();
  }
}

/**
 * Hands out interpreters that run `kiwi_runner.py`, and keeps the next one started. Each is used
 * once, and only for the very executable and variables with which it was started.
 */
export class SpareInterpreter {
  #spare: { key: string; child: SupervisedChild; expiry: NodeJS.Timeout } | undefined;
  #taken = 0;

  constructor(private readonly supervisor: Supervisor) {}

  async take(python: string, variables: Record<string, string>): Promise<SupervisedChild> {
    const key = JSON.stringify([python, variables]);
    const start = (): Promise<SupervisedChild> => {
      const args = [assetPath("kiwi_runner.py")];
      return this.supervisor.start(
        { command: python, args, cwd: rootFolder(), variables },
        RUNNER_PIPES,
      );
    };
    const child = this.#claim(key) ?? (await start());
    // The command line runs one script and ends. If the start fails, the next `take` says why.
    if (++this.#taken > 1) {
      setImmediate(() =>
        start().then(
          (next) => this.#keep(key, next),
          () => {},
        ),
      );
    }
    return child;
  }

  /** The runner ends by itself when its input closes without a job. */
  release(): void {
    clearTimeout(this.#spare?.expiry);
    for (const pipe of this.#spare?.child.process.stdio ?? []) pipe?.destroy();
    this.#spare = undefined;
  }

  #claim(key: string): SupervisedChild | undefined {
    if (this.#spare?.key !== key) return undefined;
    const { child, expiry } = this.#spare;
    clearTimeout(expiry);
    this.#spare = undefined;
    keepAlive(child, true);
    return child;
  }

  #keep(key: string, child: SupervisedChild): void {
    this.release();
    keepAlive(child, false);
    this.#spare = { key, child, expiry: setTimeout(() => this.release(), IDLE_MS).unref() };
    child.process.once("exit", () => {
      if (this.#spare?.child === child) this.release();
    });
  }
}
