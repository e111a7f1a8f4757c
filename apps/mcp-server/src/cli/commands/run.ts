import type { Input, ItemRef } from "@kiwi/core/plugin";
import { withoutUndefined } from "@kiwi/util";
import { addItemCommand, type KiwiCommand } from "../command.js";
import { takeItem } from "../item-ref.js";
import { parametersFrom } from "../parameters.js";
import { printRun } from "../render.js";
import type { Session } from "../session.js";

interface RunOptions {
  params?: string;
  dryRun?: boolean;
  timeout?: string;
}

export function addRunCommands(program: KiwiCommand): void {
  addItemCommand(program, "run <item...>", {
    summary: "Run a script or a tool, or get a directive's steps",
    examples: [
      "kiwi run script bed_area length=3 width=1.2",
      `kiwi run bed_area --params '{"length": 3, "width": 1.2}'`,
    ],
  })
    .usage("[options] [type] <id> [name=value...]")
    .showHelpAfterError("Write the item's inputs as name=value. Add --help for examples.")
    .option("--params <json>", "the inputs as one JSON object")
    .option("--dry-run", "check the inputs, dependencies and variables, and run nothing")
    .option("--timeout <seconds>", "stop it after this long")
    .run(async (session, words: string[], { params, dryRun, timeout }: RunOptions) => {
      const { item, rest } = await takeItem(session, words);
      const parameters = {
        ...parametersFrom(rest, params, rest.length > 0 ? await inputsOf(session, item) : []),
        ...withoutUndefined({ _dry_run: dryRun, _timeout: timeout }),
      };
      session.show(await session.execute("run", item.type, item.id, parameters), printRun);
    });

  addItemCommand(program, "execute <action> <item...>", {
    summary: "Perform any action, a plugin's included",
    examples: ["kiwi execute update knowledge tides append='Spring tides run higher.'"],
  })
    .usage("[options] <action> [type] <id> [name=value...]")
    .option("--params <json>", "the parameters as one JSON object")
    .run(async (session, action: string, words: string[], { params }: RunOptions) => {
      const { item, rest } = await takeItem(session, words);
      const parameters = parametersFrom(rest, params);
      session.show(await session.execute(action, item.type, item.id, parameters), printRun);
    });
}

/** Nothing for an item that cannot be read here: the run itself says why. */
export function inputsOf(session: Session, { type, id }: ItemRef): Promise<Input[] | undefined> {
  return session
    .withCall(async (call) => (await call.read(await call.get(type, id))).inputs)
    .catch(() => undefined);
}
