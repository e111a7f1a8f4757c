import type { DiffReply, InstallReply, LockArguments, OutdatedReply } from "@kiwi/core";
import { print, type Style } from "../../terminal.js";
import {
  addCommand,
  addItemCommand,
  type KiwiCommand,
  usageError,
  VISIBILITIES,
} from "../command.js";
import { onlyItem } from "../item-ref.js";
import { printOutcome } from "../render.js";
import { printSource, sourceFrom } from "../sources.js";
import { printTable } from "../table.js";

const LOCATION_HELP = "whose kiwi.lock (default: the project's, if there is a project)";
const FORCE_HELP = "overwrite local edits, keeping them as revisions";

/** Adds `publish`, and the commands that work on `kiwi.lock`. */
export function addSharingCommands(program: KiwiCommand): void {
  addItemCommand(program, "publish <item...>", {
    summary: "Share an item as a version that never changes",
    examples: [
      "kiwi publish script bed_area",
      "kiwi publish tides --version 2.0.0 --changelog 'Summer times'",
    ],
  })
    .option("--version <version>", "default: the file's own if it is new, else the next patch")
    .option("-m, --changelog <text>", "what changed")
    .choice("--visibility <who>", "who may see it (default: members)", VISIBILITIES)
    .option("--with-dependencies", "first publish all that it depends on")
    .option("--force", "publish although the registry has moved past this copy")
    .location()
    .run(async (session, words: string[], options: { withDependencies?: boolean }) => {
      const { type, id } = await onlyItem(session, words);
      const { withDependencies: with_dependencies, ...rest } = options;
      const reply = await session.execute("publish", type, id, { ...rest, with_dependencies });
      session.show(reply, printOutcome);
    });

  addCommand(program, "install [source] [id...]", {
    summary:
      "Install skills and other items from a git repository, or else all that kiwi.lock names",
    examples: [
      "kiwi install owner/repo",
      "kiwi install owner/repo --list",
      "kiwi install 'owner/repo#v2' pdf",
      "kiwi install",
    ],
  })
    .option("--list", "only show what the source has")
    .option("--force", FORCE_HELP)
    .location(LOCATION_HELP)
    .run(
      async (session, source: string | undefined, ids: string[], options: { list?: boolean }) => {
        if (source !== undefined) {
          const input = { from: sourceFrom(source, session), ids, ...options };
          session.show(await session.call("installFrom", input), printSource);
        } else if (options.list) {
          throw usageError(
            "--list needs a source.",
            "Give one, as in: kiwi install owner/repo --list",
          );
        } else session.show(await session.call("install", options as object), printInstalled);
      },
    );

  addCommand(program, "outdated", {
    summary: "List the items that have newer versions, or were withdrawn",
    examples: ["kiwi outdated"],
  })
    .location(LOCATION_HELP)
    .run(async (session, options: object) => {
      session.show(await session.call("outdated", options), printOutdated);
    });

  addCommand(program, "upgrade [item...]", {
    summary: "Move kiwi.lock on to newer versions, within the ranges asked for",
    examples: ["kiwi upgrade", "kiwi upgrade knowledge tides --latest"],
  })
    .option("--latest", "go beyond those ranges, and beyond a source's tag or commit")
    .option("--force", FORCE_HELP)
    .location(LOCATION_HELP)
    .run(async (session, words: string[], options: object) => {
      const input = { ...(await optionalItem(session, words)), ...options };
      session.show(await session.call("upgrade", input), printInstalled);
    });

  addCommand(program, "diff [item...]", {
    summary: "Show how local files differ from their published versions, or from an old copy",
    examples: [
      "kiwi diff",
      "kiwi diff knowledge tides --version 1.0.0",
      "kiwi diff tides --revision REVISION",
    ],
  })
    .option("--version <version>", "compare with this version or git ref, not with the locked one")
    .option("--revision <revision>", "compare with this old copy, from kiwi history")
    .location(LOCATION_HELP)
    .run(async (session, words: string[], options: { revision?: string }) => {
      const item = await optionalItem(session, words, options.revision ? "deleted" : "all");
      const input = { ...item, ...options };
      session.show(await session.call("diff", input), printDiffs);
    });
}

const optionalItem = async (...args: Parameters<typeof onlyItem>): Promise<LockArguments> =>
  args[1].length > 0 ? onlyItem(...args) : {};

function printInstalled({ items, status }: InstallReply): void {
  const outcome = ({ changed, merged, from }: (typeof items)[number]): string =>
    changed
      ? `${status}${from ? ` from ${from}` : ""}${merged ? ", with your edits" : ""}`
      : "unchanged";
  const columns = { type: "type", id: "id", version: "version", outcome } as const;
  printTable(items, columns, "There was nothing to do.");
}

function printOutdated({ items, unreachable }: OutdatedReply): void {
  const note = ({ own, source, edited, withdrawn }: (typeof items)[number]): unknown[] =>
    [
      own && `yours, in the ${source} space`,
      edited && "edited here",
      withdrawn && "withdrawn",
    ].filter(Boolean);
  printTable(
    items,
    { type: "type", id: "id", locked: "version", wanted: "wanted", latest: "latest", note },
    unreachable ? "All that could be checked is up to date." : "Everything is up to date.",
  );
}

const DIFF_STYLES: Record<string, Style> = { "+": "green", "-": "red", "@": "cyan" };

function printDiffs({ items }: DiffReply): void {
  const lines = items.flatMap(({ diff }) => (diff ? diff.replace(/\n$/, "").split("\n") : []));
  if (lines.length === 0) print("There are no differences.");
  for (const line of lines) print(line, DIFF_STYLES[line.charAt(0)]);
}
