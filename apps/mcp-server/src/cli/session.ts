import type { CallOptions, Kiwi } from "@kiwi/core";
import { type Call, KiwiError } from "@kiwi/core/plugin";
import { withoutUndefined } from "@kiwi/util";
import { type OpenOptions, openKiwi } from "../compose.js";
import { absolutePath, nearestProject } from "../config/paths.js";
import { loadSettings, type Settings } from "../config/settings.js";
import { useProxies } from "../proxy/use-proxies.js";
import { forTerminal, printJson, reportFailure, warn } from "../terminal.js";
import { ProgressBar } from "./progress-bar.js";

/** The options that every command takes, and the `--type` of one that takes an item. */
export interface SharedOptions {
  project?: string;
  plugin?: string[];
  json?: boolean;
  type?: string;
}

type Method = Exclude<keyof Kiwi, "types" | "limits" | "describe" | "withCall" | "close">;

const GRACE_MS = 3000;

/** What one run of a command has to work with. */
export class Session {
  readonly #bar = new ProgressBar();
  readonly #controller = new AbortController();
  #kiwi: Promise<Kiwi> | undefined;

  /** Set before the first call, by the one command that may send a person to a browser. */
  showSignInPage: OpenOptions["showSignInPage"];
  /** `--project`, else the nearest folder with an `.ai`. It is Kiwi's default project too. */
  readonly projectPath: string | undefined;
  /** Pass these to every call: they draw the progress bar and make Ctrl+C cancel. */
  readonly callOptions: Required<Pick<CallOptions, "caller" | "client" | "signal" | "onProgress">> =
    {
      caller: "person",
      client: "cli",
      signal: this.#controller.signal,
      onProgress: (progress) => this.#bar.update(progress),
    };

  constructor(
    readonly settings: Settings,
    readonly options: SharedOptions,
  ) {
    this.projectPath = options.project
      ? absolutePath(options.project)
      : nearestProject(process.cwd(), settings.userPath);
  }

  /** Opened on first need, and closed when the command ends. */
  kiwi(): Promise<Kiwi> {
    this.#kiwi ??= openKiwi(this.settings, {
      projectPath: this.projectPath,
      plugins: this.options.plugin,
      showSignInPage: this.showSignInPage,
    });
    return this.#kiwi;
  }

  /**
   * Lets documents be made from private files, as a program that embeds Kiwi may. This goes by the
   * caller and not by a parameter, which an agent could send too.
   */
  allowPrivateSources(): void {
    this.callOptions.caller = "program";
  }

  /** Calls one of Kiwi's methods. */
  async call<Name extends Method>(
    name: Name,
    input: Parameters<Kiwi[Name]>[0],
  ): Promise<Awaited<ReturnType<Kiwi[Name]>>> {
    const kiwi = await this.kiwi();
    return Reflect.apply(kiwi[name], kiwi, [input, this.callOptions]);
  }

  /** Parameters that are undefined, as absent options are, are left out. */
  execute(action: string, type: string, id: string, parameters = {}): ReturnType<Kiwi["execute"]> {
    return this.call("execute", { action, type, id, parameters: withoutUndefined(parameters) });
  }

  /** Works on the library as a handler does. */
  async withCall<T>(work: (call: Call) => Promise<T>): Promise<T> {
    return (await this.kiwi()).withCall({}, work, this.callOptions);
  }

  /** Prints a reply: as JSON with `--json`, else through `render`, with its notices after it. */
  show<Reply extends object>(reply: Reply, render: (reply: Reply) => void): void {
    this.#bar.clear();
    if (this.options.json) {
      printJson(reply);
      return;
    }
    render(reply);
    for (const notice of (reply as { notices?: string[] }).notices ?? [])
      warn(`note: ${forTerminal(notice)}`);
  }

  /** Does the command's work, which a signal cancels, and closes Kiwi after it. */
  async run(work: (session: Session) => unknown): Promise<void> {
    const interrupt = (): void => {
      const hint = "Run the command again to finish.";
      this.#controller.abort(new KiwiError({ code: "cancelled", message: "Interrupted.", hint }));
      // For work that cannot be cancelled, such as waiting for input.
      setTimeout(() => process.exit(1), GRACE_MS).unref();
    };
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, interrupt);
    useProxies(this.settings);
    try {
      await work(this);
    } finally {
      this.#bar.clear();
      const kiwi = await this.#kiwi?.catch(() => undefined);
      await kiwi?.close();
    }
  }
}

/** Runs a command with the user's settings. With `--json`, its failure is printed as JSON too. */
export async function withSession(
  options: SharedOptions,
  work: (session: Session) => unknown,
): Promise<void> {
  try {
    await new Session(await loadSettings(process.env), options).run(work);
  } catch (error) {
    reportFailure(error, options.json);
  }
}
