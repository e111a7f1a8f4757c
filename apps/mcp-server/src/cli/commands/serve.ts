import { InvalidArgumentError } from "commander";
import type { ServeOptions } from "../../serve.js";
import { addGroup, collect, type KiwiCommand, usageError, wholeNumber } from "../command.js";

export function addServeCommand(program: KiwiCommand): void {
  addGroup(program, "serve", {
    summary: "Start the MCP server",
    examples: [
      "kiwi serve --project .",
      "kiwi serve --http 8750 --read-only --allow-project ~/work",
    ],
  })
    .option("--project <dir>", "the project of the calls that name none")
    .option("--plugin <spec>", "load a plugin, by path or package name", collect)
    .option("--read-only", "refuse whatever writes or runs code")
    .option(
      "--allow-project <dir>",
      "a folder in which project_path may lie (default on this machine: any)",
      collect,
    )
    .option(
      "--http <port>",
      "speak Streamable HTTP at /mcp, with KIWI_TOKEN as the bearer token",
      port,
    )
    .option("--host <address>", "the address to listen on (default: 127.0.0.1)")
    .option("--allow-host <name>", "a name by which clients address this server", collect)
    .option("--allow-origin <url>", "a web page that may call this server", collect)
    .action(async (_options: ServeOptions, command: KiwiCommand) => {
      const options = command.optsWithGlobals<ServeOptions>();
      const { http, host, allowHost, allowOrigin } = options;
      if (http === undefined && (host ?? allowHost ?? allowOrigin)) {
        throw usageError(
          "--host, --allow-host and --allow-origin are for HTTP.",
          "Add --http PORT.",
        );
      }
      const { serve } = await import("../../serve.js");
      await serve(options);
    });
}

export function port(value: string): number {
  if (wholeNumber(value) > 65_535) throw new InvalidArgumentError("A port is at most 65535.");
  return Number(value);
}
