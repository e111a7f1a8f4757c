import type { ActivitySummary, Tally } from "@kiwi/core";
import { print } from "../terminal.js";
import { localTime } from "./render.js";
import { printTable } from "./table.js";

const MOST_ROWS = 15;

function printSection<Row>(
  title: string,
  rows: Row[],
  columns: Parameters<typeof printTable<Row>>[1],
): void {
  print(`\n${title}`, "bold");
  printTable(rows.slice(0, MOST_ROWS), columns, "None.");
  if (rows.length > MOST_ROWS)
    print(`And ${rows.length - MOST_ROWS} more: --json lists all.`, "dim");
}

export function printSummary(summary: ActivitySummary): void {
  const { calls, days } = summary;
  const tally = { times: "count", last: ({ last }: Tally) => localTime(last) } as const;
  const item = { source: "source", type: "type", id: "id" } as const;
  print(days[0] ? `Calls since ${days[0].day}: ${calls}.` : "The record has no such calls.");
  printSection("Most used", summary.most_used, { ...tally, ...item });
  printSection("Never used", summary.never_used, {
    updated: ({ updated_at }) => localTime(updated_at),
    ...item,
  });
  printSection("Failures", summary.failures, {
    ...tally,
    ...{ outcome: "outcome", action: "action", type: "type", id: "id" },
  });
  printSection("Searches that found nothing", summary.empty_searches, { ...tally, query: "query" });
}
