import type * as z from "zod";
import type { ZodObject } from "zod";
import type { Follower } from "./follow.js";
import type { Draft, Edit } from "./format.js";
import type { Rights } from "./guard.js";
import type {
  Entry,
  Item,
  ItemFile,
  ItemRef,
  Link,
  Reply,
  Space,
  SpaceName,
  WritableSpaceName,
} from "./item.js";

export interface Limits {
  reply_chars: number;
  request_bytes: number;
  item_bytes: number;
  document_bytes: number;
  unpacked_bytes: number;
  source_bytes: number;
  query_chars: number;
  nesting: number;
  chain_length: number;
  concurrent_runs: number;
}

export interface Progress {
  message?: string;
  done?: number;
  total?: number;
}

/** `agent` is a model, over MCP. `person` is the command line, or a prompt that a person chose. */
export type Caller = "agent" | "person" | "program";

export interface FindOptions {
  /** Where to look, in order. By default, every local space. */
  spaces?: SpaceName[];
  anyCase?: boolean;
}

export interface ListOptions {
  /** By default, every type. */
  type?: string;
  spaces?: SpaceName[];
  /** Facet key to the value it must have. */
  facets?: Record<string, string>;
  /** Only items that link to one of these names. */
  linksTo?: string[];
  /** Also the items that one in an earlier space hides. */
  shadowed?: boolean;
}

/**
 * Writes that are gathered and then made all together or not at all, with the old bytes kept as
 * revisions. Other Kiwi processes wait meanwhile, so do slow work before it.
 */
export interface Change {
  /** Checks the id, the category and the content as `create` does, but not the facets. */
  create(type: string, draft: Draft, space: WritableSpaceName): Promise<Item>;
  /** Applies an edit, or a function of the whole text, to the file as it is now. */
  edit(entry: Entry, edit: Edit | ((text: string) => string)): Promise<Item>;
  remove(entry: Entry): Promise<void>;
  /** Writes a file that is no item; `path` is relative to the space. */
  writeFile(space: WritableSpaceName, path: string, text: string): Promise<void>;
}

export interface NestedOptions {
  /** In place of the call's own signal, which it has to follow. */
  signal?: AbortSignal;
  /** When that signal will be aborted, in milliseconds since 1970. */
  deadline?: number;
}

/** The operations as an item's code may call them. Each takes the arguments of its tool. */
export type NestedCalls = Record<
  "search" | "load" | "execute",
  (input: Reply, options?: NestedOptions) => Promise<Reply>
>;

/** All that `nested` goes by of an item, as JSON, for calls that are made after its file has changed. */
export interface Terms extends ItemRef {
  space: SpaceName;
  rights: Rights;
  /** The repositories or folders that its code is from, else `registry` or its space. */
  sources: string[];
}

/** What binds a call that an item's code has made. */
export interface OuterRun extends Pick<NestedOptions, "deadline"> {
  /** Present if that code may not use the network: what a person types to allow it. */
  networkCommand?: string;
}

/** One call of one of the four operations, and all that a handler may ask of Kiwi during it. */
export interface Call {
  /** The folder that holds the project's `.ai`, if the caller named one. */
  readonly projectPath: string | undefined;
  readonly caller: Caller;
  /** The folders to which this Kiwi is limited, beside its default project. Absent if it is not. */
  readonly allowedProjects: readonly string[] | undefined;
  readonly userPath: string;
  /** May be deleted at any time. */
  readonly cachePath: string;
  /** The variables that git is started with, if the program gave any. */
  readonly gitEnvironment?: Record<string, string | undefined>;
  readonly limits: Limits;
  /** Whether Kiwi will cut the reply to `limits.reply_chars`. */
  readonly isPaged: boolean;
  /** Aborted on cancellation and when Kiwi closes. Its `reason` is the error to throw. */
  readonly signal: AbortSignal;
  /** Present in a call that was made through `nested`. */
  readonly outer?: OuterRun;

  /** Adds a sentence to the reply's `notices`. */
  notice(text: string): void;
  progress(progress: Progress): void;
  /** A file for long output, which `load` pages through under `job_id`. The same all call long. */
  outputFile(): { job_id: string; path: string };

  /**
   * A private folder in the user space for what a type keeps about this project, or about calls that
   * name none. It follows a project that is renamed. Other projects' folders lie beside it.
   */
  stateFolder(type: string, options?: { create?: boolean }): string;

  /** Throws, with both ways out, for a project that was not named. */
  space(name: WritableSpaceName): Space;
  /** Throws if the code that made this call may not write there. `change` asks this itself. */
  checkWritable(name: WritableSpaceName): void;
  /** Resolves an id, an alias or `<folder>/<id>`. Throws `ambiguous`. */
  find(type: string, id: string, options?: FindOptions): Promise<Entry | undefined>;
  /** As `find`, but throws `not_found` with the nearest ids. */
  get(type: string, id: string, options?: FindOptions): Promise<Entry>;
  /** Sorted by id. */
  list(options?: ListOptions): Promise<Entry[]>;
  count(options?: ListOptions): Promise<number>;
  /** The items of a type in the user space that were installed from elsewhere. */
  installed(type: string): Promise<Entry[]>;
  /** Reads and parses the file as it is now. It asks no guard: `authorize` does. */
  read<Data = unknown>(entry: Pick<Entry, "type" | "space" | "path">): Promise<Item<Data>>;
  /** The item's own file first, then those that travel with it. */
  files(item: Item): Promise<ItemFile[]>;
  links(item: Item): Promise<{ links: Link[]; backlinks: Link[] }>;
  /**
   * The change to an item's metadata that removes a link, however it is spelt there, and whether
   * it also stands in a sentence, where it would stay.
   */
  withoutLink(item: Item, link: Link): Promise<{ metadata: Reply; inText: boolean }>;
  /** Whether an absolute path exists and may be read: a project's links must stay inside it. */
  mayRead(space: Space, path: string): boolean;
  /** The highest published version. Throws `unavailable` if the registry cannot be reached. */
  publishedVersion(ref: ItemRef): Promise<string | undefined>;

  /** Throws if a guard refuses. Kiwi does this itself for the item that a call names. */
  authorize(item: Item, use: "read" | "run"): Promise<void>;
  /** For the item that a run names. Its executors get the same. */
  rights(item: Item): Promise<Rights>;
  /**
   * For a wrapper that creates items itself. Checks the id and the metadata as `create` does, ahead
   * of any slow work, and parts the metadata from the wrapper's `own` parameters.
   */
  checkCreate<Own extends ZodObject>(
    request: ItemRef & { parameters: Reply },
    own: Own,
  ): { parameters: z.infer<Own>; metadata: Reply };
  /**
   * Indexes a long text ahead of the change that writes it, so that no call waits for the index
   * afterwards. Without `path` the item is new, and the edit is its draft.
   */
  prepare(item: ItemRef & { space: Space; path?: string }, edit: Edit): Promise<void>;
  /** What the type's `follow` made for this project, as of the last time its items were looked up. */
  follower(type: string): Follower | undefined;
  /** `lead` is the item under which `history` lists it as `action`. Changes do not nest. */
  change<T>(action: string, lead: ItemRef, work: (change: Change) => Promise<T>): Promise<T>;
  /** Performs another action as part of this call. Its reply is whole, however long. */
  execute(request: ItemRef & { action: string; parameters?: Reply }): Promise<Reply>;
  /** Makes calls on an item's behalf, with no more rights than it has. Their replies are whole. */
  nested(item: Item | Terms): Promise<NestedCalls>;
  termsOf(item: Item): Promise<Terms>;
}
