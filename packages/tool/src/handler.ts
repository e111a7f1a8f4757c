import { type Call, defineAction, defineHandler, type TypeHandler } from "@kiwi/core/plugin";
import {
  createRunner,
  pythonFormat,
  type Runner,
  type RunnerOptions,
  runEffect,
} from "@kiwi/runner";
import * as z from "zod";
import { builtinFolder } from "./builtins.js";
import type { Definition, Tool } from "./definition.js";
import type { Engine } from "./engine.js";
import { GUIDE } from "./guide.js";
import { connectParameters, disconnectParameters } from "./mcp/parameters.js";

export interface ToolOptions extends RunnerOptions {
  /** One to share with other handlers, in place of `env`. Whoever made it closes it. */
  runner?: Runner;
  /** Capabilities that no link of a chain may need, such as `net.call` or `mcp.*`. */
  deny?: string[];
  /** How long an unused connection to another MCP server stays open. 300 by default. */
  idleSeconds?: number;
  /**
   * Sends a person to the page where they sign in to a server. Without it, and for an agent's call,
   * `connect` fails as `unauthorized` instead.
   */
  showSignInPage?(page: { server: string; url: string }): void | Promise<void>;
}

export function tool(options: ToolOptions = {}): TypeHandler {
  const runner = options.runner ?? createRunner(options);
  let loading: Promise<Engine> | undefined;
  const engine = (): Promise<Engine> => {
    loading ??= import("./engine.js").then(({ createEngine }) => createEngine(runner, options));
    return loading;
  };
  const needsOf = async (item: Tool, call: Call) =>
    (await import("./needs.js")).needsOf(call, runner, item);

  return defineHandler<Definition>({
    type: "tool",
    summary:
      "A program, an HTTP call or another MCP server's tool: a file that names its executor.",
    usage:
      "JavaScript, a shell command or HTTP; connect {url | command, args} adds the tools of the MCP server that id names; disconnect {confirm}",
    guide: GUIDE,
    files: {
      folder: "tools",
      extensions: [".yaml", ".yml", ".py", ".js", ".mjs", ".sh"],
      ignore: ["lib", "__init__.py", "__pycache__", "site-packages", "node_modules"],
      modules: { extension: ".py", folders: ["tools", "scripts"] },
      builtin: builtinFolder(),
    },
    metadataKeys: ["env", "timeout"],
    format: {
      revision: 3,
      parse: async (file) => (await engine()).format.parse(file),
      create: async (draft) => (await engine()).format.create(draft),
      edit: async (file, edit) => (await engine()).format.edit(file, edit),
      check: async (file) => (await engine()).format.check?.(file),
      encodingOf: (bytes, path) =>
        /\.py$/i.test(path) ? pythonFormat("tool", runner).encodingOf(bytes, path) : undefined,
    },
    actions: {
      run: defineAction<Definition, Record<string, unknown>>({
        summary: "Run it with its inputs as parameters. A destructive one also needs _confirm.",
        effect: runEffect,
        runs: async ({ item, parameters, call }) => (await engine()).runs(call, item, parameters),
        takesInputs: true,
        parameters: z.looseObject({}),
        async perform({ item, parameters, call }) {
          if (item.data.language === "shell" || item.data.entrypoint) {
            await (await import("./needs.js")).refuseUnmergedHelpers(call, item);
          }
          return (await engine()).run(call, item, parameters);
        },
      }),
      connect: defineAction({
        target: "none",
        summary: "Write a file for each tool of another MCP server. The id is a name for it.",
        effect: "run",
        parameters: connectParameters,
        perform: async ({ id, parameters, call }) =>
          (await import("./connect/connect.js")).connect(call, await engine(), id, parameters),
      }),
      disconnect: defineAction({
        target: "none",
        summary: "Remove the files and the sign-in of a connected server, given `confirm: true`.",
        effect: "write",
        parameters: disconnectParameters,
        perform: async ({ id, parameters, call }) =>
          (await import("./connect/disconnect.js")).disconnect(
            call,
            await engine(),
            id,
            parameters,
          ),
      }),
    },
    companions: async (item, call) => (await needsOf(item, call)).companions,
    obstacles: async (item, call) => (await needsOf(item, call)).obstacles,
    uses: async (item, call) => (await engine()).uses(call, item),
    problems: async (item, call) =>
      (await import("./problems.js")).toolProblems(call, (await engine()).builtins, item),
    remoteProblems: async (entries, call) =>
      (await import("./connect/changed-tools.js")).changedTools(call, await engine(), entries),
    async close() {
      await (await loading)?.pool.close();
      if (!options.runner) await runner.close();
    },
  });
}
