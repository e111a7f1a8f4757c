import type { HistoryReply } from "@kiwi/core";
import { print } from "../../terminal.js";
import { addItemCommand, type KiwiCommand, SPACES, usageError } from "../command.js";
import { onlyItem, takeItem } from "../item-ref.js";
import { confirmDeletion } from "../prompt.js";
import { localTime, printOutcome } from "../render.js";
import { printTable } from "../table.js";

type Options = Record<string, string | boolean | undefined>;

/** Adds `move`, `delete`, `history` and `restore`. */
export function addManageCommands(program: KiwiCommand): void {
  addItemCommand(program, "move <item...>", {
    summary: "Give an item another id, category or space",
    examples: [
      "kiwi move knowledge tides tide-times",
      "kiwi move tides --category sea --destination user",
    ],
  })
    .usage("[options] [type] <id> [new-id]")
    .option("--to <id>", "the new id")
    .option("--category <name>", "the new category")
    .choice("-d, --destination <space>", "the new space", SPACES)
    .location()
    .run(async (session, words: string[], { to, ...options }: Options) => {
      const { item, rest } = await takeItem(session, words);
      if (rest.length > (to ? 0 : 1))
        throw usageError("There is more than one new id.", "Give one.");
      const parameters = { to: to ?? rest[0], ...options };
      session.show(await session.execute("move", item.type, item.id, parameters), printOutcome);
    });

  addItemCommand(program, "delete <item...>", {
    summary: "Delete an item, which restore can undo for 30 days, or withdraw it from the registry",
    examples: [
      "kiwi delete knowledge tides --yes",
      "kiwi delete tides --source registry --version 1.0.0 --yes",
    ],
  })
    .option("-y, --yes", "do not ask first")
    .synonym("--confirm", { yes: true })
    .choice("--source <source>", "where from (default: local)", ["local", "registry", "all"])
    .option("--version <version>", "withdraw only this version")
    .option("--purge", "remove the published bytes too, for good")
    .option("--cascade", "remove other notes' links to it")
    .synonym("--cascade-relationships", { cascade: true })
    .option("--force", "delete it although other code needs its file")
    .location()
    .run(async (session, words: string[], options: Options) => {
      const { yes, source, version, purge, cascade: cascade_relationships, location } = options;
      const { type, id } = await onlyItem(session, words);
      const where = source && source !== "local" ? ` (source: ${source})` : "";
      const question = `${purge ? "Purge" : "Delete"} ${type} ${id}${where}?`;
      if (!yes) await confirmDeletion(question, "Nothing was deleted.");
      const parameters = {
        confirm: true,
        source,
        version,
        purge,
        cascade_relationships,
        location,
        force: options.force,
      };
      session.show(await session.execute("delete", type, id, parameters), printOutcome);
    });

  addItemCommand(program, "history <item...>", {
    summary: "List an item's old copies and published versions",
    examples: ["kiwi history knowledge tides"],
  })
    .location()
    .run(async (session, words: string[], options: Options) => {
      const { type, id } = await onlyItem(session, words, "deleted");
      const reply = await session.execute("history", type, id, options);
      session.show(reply as HistoryReply, printHistory);
    });

  addItemCommand(program, "restore <item...>", {
    summary: "Undo the last change to an item, or bring back any old copy",
    examples: ["kiwi update tides --content 'A mistake.' && kiwi restore knowledge tides"],
  })
    .option("--revision <revision>", "one from kiwi history (default: the newest)")
    .location()
    .run(async (session, words: string[], options: Options) => {
      const { type, id } = await onlyItem(session, words, "deleted");
      session.show(await session.execute("restore", type, id, options), printOutcome);
    });
}

function printHistory({ revisions, versions }: HistoryReply): void {
  const time = (row: { time: string }): string => localTime(row.time);
  printTable(
    revisions,
    { revision: "revision", time, "kept before": "action", client: "client" },
    "There are no old copies.",
  );
  if (versions.length === 0) return;
  print();
  printTable(versions, {
    version: "version",
    published: time,
    author: "author",
    state: ({ state = "active" }) => state,
    changelog: "changelog",
  });
}
