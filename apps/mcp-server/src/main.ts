import { parseArgs } from "node:util";
import { reportFailure } from "./failure.js";
import { type ServeOptions, serve } from "./serve.js";

/** Runs the `kiwi` command, and ends the process. */
export async function main(args: string[]): Promise<never> {
  const options = plainServeOptions(args);
  try {
    if (options) await serve(options);
    else await (await import("./cli/program.js")).runProgram(args);
  } catch (error) {
    reportFailure(error);
  }
  // A plugin may have left a timer or a connection open.
  for (const stream of [process.stdout, process.stderr])
    await new Promise((done) => stream.write("", done));
  process.exit();
}

/** Recognises the way clients start the server, which then need not load the command line. */
function plainServeOptions([command, ...args]: string[]): ServeOptions | undefined {
  if (command !== "serve") return undefined;
  try {
    return parseArgs({
      args,
      options: { project: { type: "string" }, plugin: { type: "string", multiple: true } },
    }).values;
  } catch {
    return undefined;
  }
}
