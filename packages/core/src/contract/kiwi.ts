import type { Embedder } from "@kiwi/search";
import type { Call, Caller, Limits, Progress } from "./call.js";
import type { Guard, Subject } from "./guard.js";
import type { TypeHandler } from "./handler.js";
import type { Input, ItemRef, Link, Metadata, Reply, WritableSpaceName } from "./item.js";
import type { Finding } from "./problem.js";
import type { RegistryBackend } from "./registry.js";
import type { Skipped } from "./source.js";
import type { ToolArguments, ToolName } from "./tools.js";

export interface BackEnds {
  registry?: RegistryBackend;
  embedder?: Embedder;
  guards?: Guard[];
  /** The variables that git is started with. Without them, only a folder can be a source. */
  gitEnvironment?: Record<string, string | undefined>;
  /** The values that `publish` lets no file hold. It asks anew each time. */
  userSecrets?(): [name: string, value: string][] | Promise<[name: string, value: string][]>;
  /** Keeps a record of calls in the user space. Queries there hold none of `userSecrets`, nor these. */
  activity?: { projectSecrets?(projectPath: string): [name: string, value: string][] };
}

export interface KiwiOptions extends BackEnds {
  /** A plugin that supplies several types gives a list. */
  handlers: (TypeHandler | TypeHandler[])[];
  userPath: string;
  /** By default, `.cache` in the user space. */
  cachePath?: string;
  /** The project of a call that names none. */
  projectPath?: string;
  /** Gives back ends when they are first needed, for a program that has to start quickly. */
  onFirstCall?(): Promise<BackEnds>;
  limits?: Partial<Limits>;
  /** Handlers that others wrote: a faulty one costs a notice, where one in `handlers` throws. */
  plugins?: { name: string; handlers: unknown }[];
  /** Added to the replies of `search` and `help`: for example, a plugin that did not load. */
  notices?: string[];
  /** Refuses whatever writes or runs. */
  readOnly?: boolean;
  /** The folders in which a project may lie. By default, any. */
  allowedProjects?: string[];
}

export interface CallOptions {
  /** By default `program`. */
  caller?: Caller;
  /** Who calls, for revisions and the record of activity. A call without it is not recorded, and teaches nothing. */
  client?: string;
  signal?: AbortSignal;
  /** Aborts when the reply can no longer reach the caller. The work then goes on as a job. */
  lost?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Keeps the reply's JSON within `limits.reply_chars`, with `next_offset` for the rest. */
  paged?: boolean;
  /**
   * For reading as a person types: a large space without watches is not walked, so a file that was
   * written in place may be missed for some seconds.
   */
  quick?: boolean;
  /** The default of `_wait`, in seconds. Without it a call waits to the end. */
  wait?: number;
}

export interface InProject {
  project_path?: string;
}

/** With the arguments that the handlers' facets add. */
export type SearchArguments = ToolArguments<"search"> & Record<string, unknown>;
export type LoadArguments = ToolArguments<"load">;
export type ExecuteArguments = ToolArguments<"execute">;
export type HelpArguments = ToolArguments<"help">;

export interface Noticed extends Reply {
  notices?: string[];
}

export interface ItemReply extends Noticed, ItemRef {
  name: string;
}

export interface SearchResult extends ItemReply {
  source: string;
  title?: string;
  description?: string;
  version?: string;
  category?: string;
  tags: string[];
  signature?: string;
  snippet?: string;
  relevance_score: number;
  updated_at: string;
}

export interface SearchReply extends Noticed {
  query: string;
  type: string;
  source: string;
  ranking: "keyword" | "hybrid";
  results: SearchResult[];
  total: number;
  next_offset?: number;
  hint?: string;
}

export interface LoadReply extends ItemReply {
  /** `listed`, for the id `*` of a source, has the fields of a `SourceReply`. */
  status: "read" | "loaded" | "listed";
  path?: string;
  hash?: string;
  metadata?: Metadata;
  inputs?: Input[];
  links?: Link[];
  backlinks?: Link[];
  files?: string[];
  content?: string;
  next_offset?: number;
}

/** What `execute` gives for the action `history`. Both lists have the newest first. */
export interface HistoryReply extends ItemReply {
  /** Each is the copy from before the `action` that `client` took at that `time`. */
  revisions: { revision: string; time: string; action: string; client?: string }[];
  versions: {
    version: string;
    time: string;
    author?: string;
    changelog?: string;
    state?: "withdrawn" | "purged";
  }[];
}

export interface HelpReply extends Noticed {
  help: string;
}

/** One of the four operations, as a model is told of it. */
export interface ToolDescription {
  name: ToolName;
  description: string;
  inputSchema: { type: "object"; properties: Record<string, object>; required?: string[] };
}

export interface LockArguments extends InProject, Partial<ItemRef> {
  /** Whose `kiwi.lock`. By default the project's, if there is one. */
  location?: WritableSpaceName;
  /** Overwrites local edits, keeping them as revisions. */
  force?: boolean;
}

export interface LockedItem extends ItemReply {
  version: string;
}

/** The sources that were passed over, each with the `type:id` of its items. */
type Unreached = { unreachable?: { from: string; code: string; items: string[] }[] };

export interface InstallReply extends Noticed, Unreached {
  status: "installed" | "upgraded";
  items: (LockedItem & { path: string; changed: boolean; merged?: boolean; from?: string })[];
}

export interface SourceArguments extends Omit<LockArguments, "id"> {
  /** A git repository or a folder. A relative path starts from the project. */
  from: string;
  /** Each an id, a `type:id`, a plugin's name or a path in the source. By default, all. */
  ids?: string[];
  /** Only says what is there. */
  list?: boolean;
}

export interface SourceReply extends Noticed {
  status: "listed" | "installed";
  from: string;
  commit?: string;
  /** `path` is in the source when they are listed. `held` ones wait for a person's approval. */
  items: (LockedItem & { path: string; description?: string; changed?: boolean; held?: boolean })[];
  skipped: Skipped[];
}

export interface OutdatedReply extends Noticed, Unreached {
  items: (LockedItem & {
    /** The highest version that the ranges asked for allow. */
    wanted: string;
    latest: string;
    edited: boolean;
    withdrawn: boolean;
    /** No lockfile names it: it was written in the space `source`, or came there through git. */
    own?: boolean;
    source?: string;
    /** The repository or folder that it came from. Its versions are the starts of commits. */
    from?: string;
  })[];
}

export interface DiffArguments extends LockArguments {
  version?: string;
  /** One from `history`, of the item that `type` and `id` name. */
  revision?: string;
}

export interface DiffReply extends Noticed {
  /** Each `diff` is a unified one, from `version` to the local files. That may be the `revision`. */
  items: (LockedItem & { diff: string; revision?: string })[];
}

export interface EncodingArguments extends InProject {
  /** The one that the files are in now, such as `windows-1252` or `shift_jis`. */
  encoding: string;
  /** Absolute files or folders within the spaces. */
  paths?: string[];
  dry_run?: boolean;
  /** Also converts a file that seems to be UTF-8 in parts. */
  force?: boolean;
}

export interface EncodingReply extends Noticed {
  /** `sample` is a line as it now reads, by which a person can tell a wrong encoding. */
  converted: { path: string; sample?: string }[];
  failed: { path: string; reason: string }[];
}

export interface ActivityArguments extends InProject, Partial<ItemRef> {
  /** A date, or an age such as `7d`. */
  since?: string;
  /** Only the calls that were made in the project. */
  here?: boolean;
}

export interface ActivityEntry extends Partial<ItemRef> {
  /** When the call ended. */
  time: string;
  /** `search`, `load`, `install`, `upgrade`, or an action of `execute`. */
  action: string;
  /** The id that the item had before, if the call gave it another. */
  moved_from?: string;
  source?: string;
  /** With its secrets masked. Several have a line each. */
  query?: string;
  /** How many a search listed. */
  results?: number;
  client: string;
  /** `ok`, or the code of the error. */
  outcome: string;
  duration_ms: number;
  /** The key under which the user space knows the call's project. */
  project?: string;
}

export interface ActivityReply extends Noticed {
  /** Newest first. */
  entries: ActivityEntry[];
}

/** How often something happened, and when it last did. */
export interface Tally {
  count: number;
  last: string;
}

/** Of the calls made in the project, or without one, of all. Each `Tally` list has the largest first. */
export interface ActivitySummary extends Noticed {
  calls: number;
  /** The days, in UTC, on which there were calls, the earliest first. */
  days: { day: string; calls: number; failures: number }[];
  /** The present items that were loaded or run. */
  most_used: (ItemRef & Tally & { source: string })[];
  /** The longest unchanged first. An item of the user's that another project used is not among them. */
  never_used: (ItemRef & { source: string; updated_at: string })[];
  failures: (Pick<ActivityEntry, "action" | "type" | "id" | "outcome"> & Tally)[];
  empty_searches: (Tally & { query: string })[];
}

export interface CheckArguments extends InProject {
  /** Only the files of this space. By default, the project's and the user's. */
  location?: WritableSpaceName;
  /** Also asks connected servers and the registry. It starts only what is approved. */
  remote?: boolean;
}

export interface CheckReply extends Noticed {
  /** How many could be read. */
  items: number;
  findings: Finding[];
}

export interface OverviewReply extends Noticed {
  /** At most 2,000 characters. */
  overview: string;
  /** How many the project and the user have. */
  items: number;
  /** How many pieces of work were begun and have not ended, if any. */
  open?: number;
}

export interface Pointer extends ItemRef {
  /** The type, the id and what it is, as one line of plain text. */
  line: string;
}

/** Each method rejects with a `KiwiError`, and takes its arguments as loosely as models send them. */
export interface Kiwi {
  search(input: SearchArguments, options?: CallOptions): Promise<SearchReply>;
  load(input: LoadArguments, options?: CallOptions): Promise<LoadReply>;
  execute(input: ExecuteArguments, options?: CallOptions): Promise<ItemReply>;
  help(input?: HelpArguments, options?: CallOptions): Promise<HelpReply>;

  /** The four operations with their schemas. It opens no file. */
  describe(): ToolDescription[];
  /** The types in use, `job` included. */
  readonly types: string[];
  readonly limits: Limits;

  /** Brings the indexes, vectors included, up to date. */
  index(input?: InProject, options?: CallOptions): Promise<Noticed & { items: number }>;
  /** Reproduces `kiwi.lock`. */
  install(input?: LockArguments, options?: CallOptions): Promise<InstallReply>;
  /** Installs from a git repository or a folder. */
  installFrom(input: SourceArguments, options?: CallOptions): Promise<SourceReply>;
  outdated(input?: LockArguments, options?: CallOptions): Promise<OutdatedReply>;
  /** Moves `kiwi.lock` on within the ranges asked for, or with `latest` beyond them. */
  upgrade(
    input?: LockArguments & { latest?: boolean },
    options?: CallOptions,
  ): Promise<InstallReply>;
  /** Compares with the locked version, or with `version` or `revision`. */
  diff(input?: DiffArguments, options?: CallOptions): Promise<DiffReply>;
  /** Converts files to UTF-8, keeping revisions: by default, every item that is not text yet. */
  migrateEncoding(input: EncodingArguments, options?: CallOptions): Promise<EncodingReply>;
  /** The record of activity, of every project. */
  activity(input?: ActivityArguments, options?: CallOptions): Promise<ActivityReply>;
  summarizeActivity(
    input?: Omit<ActivityArguments, "id" | "here">,
    options?: CallOptions,
  ): Promise<ActivitySummary>;
  /** Empties that record, with all that search has learnt. */
  forgetActivity(input?: InProject, options?: CallOptions): Promise<Noticed>;
  /** What is broken or out of date in the library. It runs no item, and changes no file. */
  check(input?: CheckArguments, options?: CallOptions): Promise<CheckReply>;
  /** What the library holds, for an agent that has yet to ask. */
  overview(input?: InProject, options?: CallOptions): Promise<OverviewReply>;
  /** Up to three items that plainly fit a user's prompt, and mostly none. The prompt is not kept. */
  suggest(
    input: InProject & { prompt: string },
    options?: CallOptions,
  ): Promise<Noticed & { pointers: Pointer[] }>;
  /** An item as guards see it, without asking them: for a person to review, never for a model. */
  inspect(
    input: Pick<LoadArguments, "type" | "id" | "source" | "version" | "from" | "project_path">,
  ): Promise<Subject>;
  /** Lends a program what a handler gets, for work such as an import. */
  withCall<T>(
    input: InProject,
    work: (call: Call) => Promise<T>,
    options?: CallOptions,
  ): Promise<T>;

  /** Stops running jobs and releases every file. */
  close(): Promise<void>;
}
