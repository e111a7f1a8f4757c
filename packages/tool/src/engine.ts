// All of the handler that need not be loaded before its first use.
import type { Call, Format, Reply, Uses } from "@kiwi/core/plugin";
import type { Runner } from "@kiwi/runner";
import type { Config } from "./config.js";
import type { Definition, Tool } from "./definition.js";
import { toolFormat } from "./format/tool-format.js";
import type { ToolOptions } from "./handler.js";
import type { Builtins } from "./lookup.js";
import { Pool } from "./mcp/pool.js";
import { runsWith, runTool, usesOf } from "./run.js";

/** What one handler holds from its first use to its `close`. */
export interface Engine {
  deny: string[];
  runner: Runner;
  pool: Pool;
  showSignInPage: ToolOptions["showSignInPage"];
  /** A person can attend to one, and several may want the same port. */
  oneSignInAtATime<T>(work: () => Promise<T>): Promise<T>;
  builtins: Builtins;
  format: Format<Definition>;
  run(call: Call, tool: Tool, parameters: Config): Promise<Reply>;
  runs(call: Call, tool: Tool, parameters: Config): Promise<boolean>;
  uses(call: Call, tool: Tool): Promise<Uses>;
}

export function createEngine(
  runner: Runner,
  { deny = [], idleSeconds = 300, showSignInPage }: ToolOptions,
): Engine {
  const pool = new Pool(runner.startChild, idleSeconds);
  const run: Engine["run"] = (call, tool, parameters) => runTool(call, engine, tool, parameters);
  let signIns: Promise<unknown> = Promise.resolve();
  const engine: Engine = {
    deny,
    runner,
    pool,
    showSignInPage,
    oneSignInAtATime(work) {
      const done = signIns.then(work);
      signIns = done.catch(() => {});
      return done;
    },
    builtins: new Map(),
    format: toolFormat(runner),
    run,
    runs: (call, tool, parameters) => runsWith(call, engine, tool, parameters),
    uses: (call, tool) => usesOf(call, engine, tool),
  };
  return engine;
}
