import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Learnt } from "@kiwi/search";
import { makePrivateFolder } from "@kiwi/store";
import { attempt, compareText, messageOf, shorten } from "@kiwi/util";
import type { ActivityEntry, BackEnds } from "../../contract/kiwi.js";
import { DayFiles, fileOf } from "./day-files.js";
import { type Lesson, Lessons, packed } from "./lessons.js";
import { maskerOf, NOT_KEPT, withoutMasks, withoutRandomWords } from "./mask.js";
import { type Asked, type Behind, FOLLOWS_MS, RecentSearches } from "./recent-searches.js";

/** Entries wait this long, so that no call waits for the disk and a burst costs one write. */
const WRITE_AFTER_MS = 50;
const LONGEST_QUERY = 1_000;
const LONGEST_NAME = 200;

const damageNotice = (folder: string): string =>
  `Part of the record of activity in ${folder} is damaged, and was left out. \`kiwi log --forget\` empties it.`;

const isEntry = ({ action, client, outcome }: Record<string, unknown>): boolean =>
  [action, client, outcome].every((value) => typeof value === "string");

interface StoredEntry extends ActivityEntry {
  /** What a command's search listed, each as `type:id`. */
  listed?: string[];
}

/** What the record needs to know of a call, beside its entry. */
export interface Circumstances {
  projectPath?: string;
  /** Whether a person made it, who may make the next call from another process. */
  isByHand: boolean;
  search?: { asked: Asked[]; listed: string[] };
}

export const USES = ["load", "run", "start"];

export const isUse = ({ action, outcome }: ActivityEntry): boolean =>
  USES.includes(action) && outcome === "ok";

function lessonOf(use: ActivityEntry, { text, meaning }: Asked, masked: string): Lesson {
  const { time, type = "", id = "", source, project } = use;
  return {
    ...{ time, type, id, query: withoutMasks(masked) },
    project: source === "project" ? project : undefined,
    // A vector tells something of its text, secrets included.
    ...(meaning && masked === text && packed(meaning)),
  };
}

/** What was searched, read, run and changed, by every process of one user. */
export class ActivityRecord {
  readonly #files: DayFiles<StoredEntry>;
  readonly #lessons: Lessons;
  /** Holds the time at which the record was last emptied. */
  readonly #forgottenPath: string;
  readonly #recent = new RecentSearches();
  #hasRecalled = false;
  #hasNewLessons = false;
  #waiting: { entry: StoredEntry; projectPath?: string; behind?: Behind }[] = [];
  #timer?: NodeJS.Timeout;
  #writing = Promise.resolve();
  #failure?: string;

  constructor(
    statePath: string,
    private readonly backEnds: BackEnds,
  ) {
    this.#files = new DayFiles(join(statePath, "activity"), isEntry);
    this.#lessons = new Lessons(statePath);
    this.#forgottenPath = join(statePath, "forgotten");
  }

  get isOn(): boolean {
    return Boolean(this.backEnds.activity);
  }

  add(entry: ActivityEntry, { projectPath, isByHand, search }: Circumstances): void {
    if (isByHand && !this.#hasRecalled && isUse(entry)) this.#recall();
    if (search) this.#recent.add(entry, search.asked, search.listed);
    const behind = isUse(entry) ? this.#recent.queryBehind(entry) : undefined;
    if (behind) this.#hasNewLessons = true;
    const stored = search && isByHand ? { ...entry, listed: search.listed } : entry;
    this.#waiting.push({ entry: stored, projectPath, behind });
    this.#timer ??= setTimeout(() => this.flush(), WRITE_AFTER_MS);
  }

  /** Writes what waits. It never rejects: a failure costs a later search a notice. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#writing = this.#writing
      .then(() => this.#write())
      .catch((error) => {
        this.#failure ??= `The record of activity could not be written: ${messageOf(error)}`;
      });
    return this.#writing;
  }

  /** What searches in a project have learnt. Each kind of trouble with the record is told once. */
  async learntIn(project: string | undefined, notices: Set<string>): Promise<Learnt | undefined> {
    if (!this.isOn) return undefined;
    if (this.#hasNewLessons) {
      this.#hasNewLessons = false;
      await this.flush();
    }
    const learnt = this.#lessons.learntIn(project);
    if (this.#lessons.takeDamage()) notices.add(damageNotice(this.#lessons.files.folder));
    if (this.#failure) {
      notices.add(this.#failure);
      this.#failure = "";
    }
    return learnt;
  }

  /** Newest first, read a day at a time. */
  *entries(notices: Set<string>, since = ""): Generator<StoredEntry> {
    for (const name of this.#files.names()) {
      if (since && name < fileOf(since)) return;
      const { lines, isDamaged } = this.#files.read(name);
      if (isDamaged) notices.add(damageNotice(this.#files.folder));
      const recent = lines.filter(({ time }) => time >= since).reverse();
      yield* recent.sort((a, b) => compareText(b.time, a.time));
    }
  }

  prune(): void {
    this.#files.prune();
    this.#lessons.files.prune();
  }

  async forget(): Promise<void> {
    await this.flush();
    makePrivateFolder(dirname(this.#forgottenPath));
    writeFileSync(this.#forgottenPath, new Date().toISOString());
    this.#lessons.files.clear();
    this.#files.clear();
  }

  async #write(): Promise<void> {
    const waiting = this.#waiting;
    this.#waiting = [];
    const maskers = new Map<string | undefined, (text: string) => string>();
    const entries: StoredEntry[] = [];
    const lessons: Lesson[] = [];
    for (const { entry, projectPath, behind } of waiting) {
      // The names in a call that worked are an item's. Only the others have the caller's own text.
      if (entry.query === undefined && entry.outcome === "ok" && !behind) {
        entries.push(entry);
        continue;
      }
      const mask = maskers.get(projectPath) ?? (await this.#maskerFor(projectPath));
      maskers.set(projectPath, mask);
      const name = (text?: string) => text && shorten(mask(text), LONGEST_NAME);
      const words = (text: string) => shorten(withoutRandomWords(mask(text)), LONGEST_QUERY);
      if (behind) {
        entries.push(entry);
        // A running server still knows the searches from before the record was emptied.
        const forgotten = attempt(() => readFileSync(this.#forgottenPath, "utf8")) ?? "";
        const isForgotten = Date.parse(behind.time) <= Date.parse(forgotten);
        if (!isForgotten) lessons.push(lessonOf(entry, behind, words(behind.text)));
        continue;
      }
      const { action, type, id, query } = entry;
      const names = { action: name(action) ?? "", type: name(type), id: name(id) };
      entries.push({ ...entry, ...names, query: query && words(query) });
    }
    this.#files.append(entries);
    this.#lessons.files.append(lessons.filter(({ query }) => query !== ""));
  }

  /** Each command is a process of its own, so only the record knows of the search before it. */
  #recall(): void {
    this.#hasRecalled = true;
    const since = new Date(Date.now() - FOLLOWS_MS).toISOString();
    for (const entry of [...this.entries(new Set(), since)].reverse()) {
      const { query, listed } = entry;
      if (isUse(entry)) this.#recent.queryBehind(entry);
      else if (typeof query === "string" && Array.isArray(listed))
        this.#recent.add(entry, [{ text: query, found: [] }], listed);
    }
  }

  async #maskerFor(projectPath?: string): Promise<(text: string) => string> {
    const { userSecrets, activity } = this.backEnds;
    try {
      const ofProject = projectPath ? activity?.projectSecrets?.(projectPath) : undefined;
      return maskerOf([...((await userSecrets?.()) ?? []), ...(ofProject ?? [])]);
    } catch {
      // Without the list of secrets, no text is known to be free of them.
      return () => NOT_KEPT;
    }
  }
}
