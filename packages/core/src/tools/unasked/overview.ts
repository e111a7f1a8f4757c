import { compareText, foldCase, groupBy } from "@kiwi/util";
import type { Entry } from "../../contract/item.js";
import type { OverviewReply } from "../../contract/kiwi.js";
import { pick, toEntry, withIndexes } from "../../library/indexed-spaces.js";
import type { IndexedSpace } from "../../library/open-indexes.js";
import { mostUsed } from "../activity/operations.js";
import type { Scope } from "../scope.js";
import { lineOn, plainLine, readIfCurrent, readIfOffered } from "./mention.js";
import { openWorkLines } from "./open-work.js";

const OVERVIEW_CHARS = 2_000;
const LIST_CHARS = 300;
const LINE_CHARS = 120;
const MOST_NAMES = 12;
const MOST_USED = 8;
/** How many of a category's items are tried, for one whose words may be shown. */
const WITNESSES = 3;

const keyOf = ({ type, id }: Pick<Entry, "type" | "id">): string => `${type} ${foldCase(id)}`;

/** The project's items and the user's, each id once. */
function visibleEntries({ handlers }: Scope, indexed: IndexedSpace[]): Map<string, Entry> {
  const all = pick(indexed, ["user", "project"]).flatMap(({ space, index }) =>
    index.list({ types: handlers.types }).map((entry) => toEntry(space, entry)),
  );
  return new Map(all.map((entry) => [keyOf(entry), entry]));
}

/** As many of the names as a line has room for, and how many of `total` that leaves out. */
function listLine(label: string, names: string[], total = names.length): string[] {
  const shown = [...names];
  while (shown.join(", ").length > LIST_CHARS) shown.pop();
  const more = total > shown.length ? ` and ${total - shown.length} more` : "";
  return shown.length > 0 ? [`${label}: ${shown.join(", ")}${more}.`] : [];
}

const largestFirst = (groups: Iterable<[string, Entry[]]>): [string, Entry[]][] =>
  [...groups].sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareText(a, b));

async function groupLines(scope: Scope, entries: Entry[]): Promise<string[]> {
  const lines: string[] = [];
  for (const { type, overviewLabel } of scope.handlers.all) {
    if (!overviewLabel) continue;
    const own = entries.filter((entry) => entry.type === type);
    const first = own.sort((a, b) => compareText(a.id, b.id)).slice(0, MOST_NAMES);
    const items = await Promise.all(first.map((entry) => readIfOffered(scope, entry)));
    const names = items.flatMap((item) => item?.id ?? []);
    lines.push(...listLine(plainLine(overviewLabel), names, own.length));
  }
  return lines;
}

async function categoryLines(scope: Scope, entries: Entry[]): Promise<string[]> {
  const topOf = ({ category = "" }: Entry): string => category.split("/")[0] ?? "";
  const groups = largestFirst(groupBy(entries.filter(topOf), (entry) => foldCase(topOf(entry))));
  const names: string[] = [];
  for (const [, members] of groups.slice(0, MOST_NAMES)) {
    // A category is an item's own word, so one that only held items have is held too.
    for (const member of members.slice(0, WITNESSES)) {
      if (!(await readIfOffered(scope, member))) continue;
      names.push(`${plainLine(topOf(member)).slice(0, 40)} (${members.length})`);
      break;
    }
  }
  return listLine("Main categories", names, groups.length);
}

async function usedLines(
  scope: Scope,
  indexed: IndexedSpace[],
  entries: Map<string, Entry>,
): Promise<string[]> {
  const lines: string[] = [];
  for (const used of await mostUsed(scope)) {
    const entry = entries.get(keyOf(used));
    const item = entry && (await readIfCurrent(scope, indexed, entry));
    if (item && lines.push(`- ${lineOn(item, LINE_CHARS)}`) === MOST_USED) break;
  }
  return lines.length > 0 ? ["Most used:", ...lines] : [];
}

/** What the library holds, for an agent that has yet to ask. */
export function libraryOverview(scope: Scope): Promise<OverviewReply> {
  return withIndexes(scope, scope.handlers.types, async (indexed) => {
    const visible = visibleEntries(scope, indexed);
    const entries = [...visible.values()];
    const { projectPath } = scope.call;
    const where = projectPath ? "this project and its user" : "this user";
    const work = await openWorkLines(scope);
    if (entries.length === 0 && work.count === 0)
      return { items: 0, overview: `Kiwi's library holds no items yet for ${where}.` };

    const counts = largestFirst(groupBy(entries, ({ type }) => type));
    const path = projectPath ? `, with project_path ${JSON.stringify(projectPath)}` : "";
    const lines = [
      `Kiwi's library holds ${entries.length} ${entries.length === 1 ? "item" : "items"} for ${where}.`,
      `Its tools search, load and execute find, read and run them${path}.`,
      ...work.lines,
      ...listLine(
        "By type",
        counts.map(([type, { length }]) => `${length} ${type}`),
      ),
      ...(await groupLines(scope, entries)),
      ...(await categoryLines(scope, entries)),
      ...(await usedLines(scope, indexed, visible)),
    ];
    while (lines.join("\n").length > OVERVIEW_CHARS || lines.at(-1) === "Most used:") lines.pop();
    return { items: entries.length, open: work.count || undefined, overview: lines.join("\n") };
  });
}
