import type { ActivityArguments, ActivityEntry } from "@kiwi/core";
import { print } from "../../terminal.js";
import { addItemCommand, type KiwiCommand, usageError } from "../command.js";
import { onlyItem } from "../item-ref.js";
import { printSummary } from "../log-summary.js";
import { localTime } from "../render.js";
import type { Session } from "../session.js";
import { printTable } from "../table.js";

interface LogOptions {
  since?: string;
  here?: boolean;
  summary?: boolean;
  forget?: boolean;
}

/** An id by itself need not name an item, since the record also tells of items that are gone. */
async function itemIn(session: Session, words: string[]): Promise<ActivityArguments> {
  const { types } = await session.kiwi();
  const [id, ...rest] = words;
  const hasType = rest.length > 0 || types.some((type) => id?.startsWith(`${type}:`));
  return hasType ? onlyItem(session, words) : { type: session.options.type, id };
}

const subjectOf = ({ type, id, moved_from, query, results }: ActivityEntry): string =>
  [
    type,
    moved_from && `${moved_from} →`,
    id,
    query && `"${query}"`,
    results !== undefined && `(${results} found)`,
  ]
    .filter(Boolean)
    .join(" ");

async function log(session: Session, words: string[], options: LogOptions): Promise<void> {
  const { since, here, summary, forget } = options;
  if (forget) {
    if (words.length > 0 || since !== undefined || here || summary || session.options.type) {
      const hint = "Give --forget by itself to empty all of it.";
      throw usageError("--forget cannot empty a part of the record.", hint);
    }
    const reply = await session.call("forgetActivity", {});
    session.show(reply, () =>
      print("The record of activity is empty, and search has forgotten what it learnt."),
    );
    return;
  }
  if (summary) {
    if (words.length > 0) {
      const hint = "Leave out the item, or leave out --summary to see that item's calls.";
      throw usageError("--summary is about the whole library.", hint);
    }
    const reply = await session.call("summarizeActivity", { type: session.options.type, since });
    session.show(reply, printSummary);
    return;
  }
  const reply = await session.call("activity", { ...(await itemIn(session, words)), since, here });
  session.show(reply, ({ entries }) =>
    printTable(
      entries,
      {
        time: (entry) => localTime(entry.time),
        client: "client",
        action: "action",
        outcome: "outcome",
        ms: "duration_ms",
        what: subjectOf,
      },
      "There is no such activity in the record.",
    ),
  );
}

export function addLogCommand(program: KiwiCommand): void {
  addItemCommand(program, "log [item...]", {
    summary: "List what was searched, read, run and changed in the last 90 days",
    examples: [
      "kiwi log --since 7d",
      "kiwi log script add_up",
      "kiwi log --summary",
      "kiwi log --forget",
    ],
  })
    .option("--since <age>", "a date, or an age such as 7d")
    .option("--here", "only the calls made in this project")
    .option("--summary", "this project's most and never used items, failures and empty searches")
    .option("--forget", "empty the record, with all that search has learnt from it")
    .run(log);
}
