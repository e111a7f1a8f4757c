import type { LoadArguments, LoadReply, SearchReply } from "@kiwi/core";
import { withoutUndefined } from "@kiwi/util";
import { warn } from "../../terminal.js";
import { addCommand, addItemCommand, type KiwiCommand, SPACES, wholeNumber } from "../command.js";
import { onlyItem } from "../item-ref.js";
import { localTime, omit, printItem, printOutcome } from "../render.js";
import { itemInSource } from "../sources.js";
import { printTable } from "../table.js";

const SOURCES = [...SPACES, "registry"];

/** Adds `search`, `show` and `load`. */
export function addReadCommands(program: KiwiCommand): void {
  addCommand(program, "search <words...>", {
    summary: "Find items by their words or meaning; '*' lists them",
    examples: [
      "kiwi search release checklist",
      "kiwi search '*' --type script --sort recent --since 7d",
      "kiwi search --steps 'run the tests' 'tag a release'",
    ],
  })
    .option("-t, --type <type>", "only items of this type")
    .choice("--source <source>", "where to look", ["all", "local", ...SOURCES, "deleted"])
    .option("--category <name>", "only this category and those below it")
    .option("--tags <a,b>", "only items with all of these tags")
    .option("--context <name>", "only items in this context")
    .option("--entry-type <kind>", "only notes of this kind")
    .option("--id <id>", "passages of this one item")
    .option("--since <age>", "only what changed since a date, or within an age such as 7d")
    .option("--steps", "take each argument as a query of its own, one for each step of a task")
    .choice("--detail <detail>", "how much of each result (default: full)", ["brief", "full"])
    .choice("--match <words>", "whether every word must occur", ["any", "all"])
    .choice("--sort <order>", "best or newest first", ["relevance", "recent"])
    .option("-n, --limit <count>", "how many results (default: 10)", wholeNumber)
    .option("--offset <count>", "how many to skip", wholeNumber)
    .run(async (session, words: string[], given: Record<string, unknown>) => {
      const { entryType, steps, ...options } = given;
      const filters = { ...options, type: session.options.type, entry_type: entryType };
      const queries = steps ? { queries: words } : { query: words.join(" ") };
      const input = { ...queries, ...withoutUndefined(filters) };
      const isDated = Boolean(given.sort === "recent" || given.since || given.source === "deleted");
      session.show(await session.call("search", input), (reply) => printResults(reply, isDated));
    });

  addItemCommand(program, "show <item...>", {
    summary: "Read an item",
    examples: ["kiwi show knowledge tides", "kiwi show tides --source registry --version 1.0.0"],
  })
    .choice("--source <source>", "which copy", SOURCES)
    .option("--version <range>", "a published version")
    .option("--from <source>", "a git repository or a folder, as for kiwi install")
    .option("--revision <revision>", "an old copy, from kiwi history")
    .option("--file <path>", "another file of a skill")
    .option("--offset <characters>", "where to start", wholeNumber)
    .option("--limit <characters>", "how much to read", wholeNumber)
    .run(async (session, words: string[], options: Partial<LoadArguments>) => {
      const item = options.from
        ? await itemInSource(session, words, options.from)
        : await onlyItem(session, words, options.revision ? "deleted" : "all");
      session.show(await session.call("load", { ...options, ...item }), printRead);
    });

  addItemCommand(program, "load <item...>", {
    summary: "Copy an item, with what it depends on, from the registry or the other space",
    examples: [
      "kiwi load knowledge tides --destination user",
      "kiwi load tides --version '^1.0' --force",
    ],
  })
    .choice("-d, --destination <space>", "where to put it (default: the project, if any)", SPACES)
    .choice("--source <source>", "where to take it from (default: registry)", SOURCES)
    .option("--version <range>", "a version or a range (default: the latest)")
    .option("--force", "overwrite local edits, keeping them as a revision")
    .run(async (session, words: string[], options: Partial<LoadArguments>) => {
      const { destination = session.projectPath ? "project" : "user" } = options;
      const item = await onlyItem(session, words);
      session.show(await session.call("load", { ...item, ...options, destination }), printLoaded);
    });
}

function printRead(loaded: LoadReply): void {
  const { metadata, inputs = [], links = [], backlinks = [], ...reply } = loaded;
  const named = (all: typeof links): string[] =>
    all.map(({ id, type, relationship }) => `${type ? `${type}:` : ""}${id} (${relationship})`);
  printItem({
    ...metadata,
    ...omit(reply, ["status", "hash"]),
    inputs: inputs.map(({ name, type, required }) => `${name}${required ? "" : "?"}: ${type}`),
    links: named(links),
    backlinks: named(backlinks),
  });
}

function printLoaded(reply: LoadReply): void {
  const closure = (reply.dependencies ?? []) as { type: string; id: string; version: string }[];
  printOutcome({
    ...reply,
    dependencies: closure.map(({ type, id, version }) => `${type}:${id}@${version}`),
  });
}

function printResults({ results, hint, next_offset }: SearchReply, isDated: boolean): void {
  if (results.length === 0) {
    warn(hint ?? "Nothing found.");
    return;
  }
  printTable(results, {
    ...(results.some(({ step }) => step) && { step: "step" }),
    ...{ type: "type", id: "id", source: "source", version },
    ...(isDated && { updated: (result: Result) => localTime(result.updated_at) }),
    about: (result) => `${retirement(result)}${about(result) ?? ""}`,
  });
  if (hint) warn(hint, "dim");
  if (next_offset !== undefined) warn(`There are more: add --offset ${next_offset}`, "dim");
}

type Result = SearchReply["results"][number];

const version = ({ version, latest_version: latest }: Result): unknown =>
  latest ? `${version ?? ""} (${latest} is out)` : version;

function retirement({ type, superseded_by, status }: Result): string {
  if (superseded_by) return `(superseded by ${superseded_by}) `;
  return status && type !== "job" ? `(${status}) ` : "";
}

/** A result with an offset is a passage. */
const about = ({ title, description, snippet, offset, page }: Result): unknown =>
  offset === undefined
    ? (description ?? title ?? snippet)
    : `${page ? `p. ${page}: ` : ""}${snippet ?? title ?? ""}`;
