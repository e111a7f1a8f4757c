import type { ZodType } from "zod";
import type { Call, Change } from "./call.js";
import type { FollowedSpace, Follower } from "./follow.js";
import type { Format } from "./format.js";
import type { Uses } from "./guard.js";
import type { Awaitable, Entry, Item, Link, Reply, SpaceName } from "./item.js";
import type { Problem } from "./problem.js";
import type { Discovery, SourceTree } from "./source.js";

/** Raised only when a handler written for the previous number would no longer work. */
export const CONTRACT_VERSION = 1;

export interface FileLayout {
  /** Below a space, searched at any depth. */
  folder: string;
  /** In lower case, with the dot. New files get the first. */
  extensions: string[];
  /** Names of files and folders that hold no items. Hidden ones never do. */
  ignore?: string[];
  /**
   * Other programs' folders of such files, relative to the folder that holds the space. An item
   * there gives way to any other of its id in that space.
   */
  beside?: string[];
  /** Makes a folder that holds the file `entry` one item, named after the folder. */
  bundles?: {
    entry: string;
    /** Where they live below a space. */
    folder: string;
    /** More places to look, relative to the folder that holds the space. */
    beside?: string[];
  };
  /**
   * Items with this extension find others that have it by name: first in these folders of their
   * space, in order, and then beside themselves. Their companions may lie in any of the folders.
   */
  modules?: { extension: string; folders: string[] };
  /** An absolute folder of read-only items that ship with the handler. */
  builtin?: string;
  /** Lists the built-in items before the others, where this type alone is listed. */
  builtinFirst?: boolean;
}

/** Read-only serving refuses `write` and `run`. A `run` also waits its turn and asks the guards. */
export type Effect = "read" | "write" | "run";

interface ActionBase<Parameters> {
  summary: string;
  effect: Effect | ((parameters: Record<string, unknown>) => Effect);
  /** Values sent as JSON text are converted first. A loose object passes the rest on untouched. */
  parameters: ZodType<Parameters>;
  /**
   * Its parameters are an item's inputs, to be passed on as they came: `_wait` stays among them, and
   * an integer beyond 2^53 may be a bigint. Any other action gets the digits of one as text.
   */
  takesInputs?: boolean;
  /** Parameters that work, for `help`. */
  example?: Record<string, unknown>;
}

/** An action on an existing item. Kiwi adds `id`, `name` and `type` to its reply. */
export interface ItemAction<Data, Parameters = unknown> extends ActionBase<Parameters> {
  target?: "item";
  /**
   * Its item is treated as that of `run`, even with the effect `write`: the guards are asked, conflict
   * markers are refused, `location` is an input like any other, and the reply has `source`.
   */
  likeRun?: boolean;
  /** Lets it act on an item that is only in the registry. Never with the effect `run`. */
  fromRegistry?: boolean;
  /** Asked when `effect` is `read`, where only the item shows that these parameters run code. */
  runs?(request: { item: Item<Data>; parameters: Parameters; call: Call }): Awaitable<boolean>;
  perform(request: { item: Item<Data>; parameters: Parameters; call: Call }): Awaitable<Reply>;
}

/** An action whose id need not name an item. */
export interface OpenAction<Parameters = unknown> extends ActionBase<Parameters> {
  target: "none";
  /** Offered to other handlers, through `call.execute`, and to nobody else. */
  internal?: boolean;
  perform(request: { id: string; parameters: Parameters; call: Call }): Awaitable<Reply>;
}

export type Action<Data> = ItemAction<Data> | OpenAction;

export type CommonAction =
  "create" | "update" | "move" | "delete" | "history" | "restore" | "publish";

/** Runs around a common action, with the parameters still unchecked. It need not call `next`. */
export type Wrapper = (
  request: { id: string; parameters: Record<string, unknown>; call: Call },
  next: (parameters?: Record<string, unknown>) => Promise<Reply>,
) => Awaitable<Reply>;

/** A metadata key that the index can filter by, and that search results show. */
export interface Facet {
  key: string;
  /** The argument of `search` that filters by it. */
  argument?: { name: string; description?: string };
  /** Which types have it. By default, only the type that declares it. */
  appliesTo?(type: string): boolean;
  /** A list of values, not one. */
  many?: boolean;
  /** The value of an item that names none. */
  fallback?: string;
  /** Filters without being shown in results. */
  hidden?: boolean;
  /** Asked before values are searched for or written. Returns their proper spelling, or throws. */
  check?(values: string[], call: Call): Awaitable<string[]>;
}

/** What a move or a deletion takes along. It returns more fields for the reply, if any. */
export type FollowUp<Request> = (
  request: Request & { entry: Entry; change: Change; call: Call },
) => Awaitable<Reply | undefined>;

/** A file that an item needs beside its own. */
export interface Companion {
  /** Absolute. */
  source: string;
  /** Its place in a space, below the type's folder, with `/`. */
  path: string;
  /** It is an item that `depends` names, which is published and installed by itself. */
  isDependency?: boolean;
  /** It is found from any folder of the space, and so stays when the item changes folder. */
  isFixed?: boolean;
  /** It lies beside the item, which finds it by its own name, and so is renamed with it. */
  isNamesake?: boolean;
}

/** A file that an item needs and cannot take along. `reason` goes on after a colon. */
export interface Obstacle {
  source: string;
  /** It is found from any folder of the space, and so stops no move within that. */
  isFixed?: boolean;
  reason: string;
}

/** Work on a type's items that was begun in this project and has not ended. */
export interface OpenWork {
  /** One sentence above the list, with the call that picks one up. */
  lead: string;
  /** The most recent first. */
  entries: {
    id: string;
    space: SpaceName;
    /** Where it stands, with none of the item's own words. */
    state: string;
    /** Such words, which are shown only if the item may be. */
    words?: string;
  }[];
}

export interface TypeHandler<Data = unknown> {
  contract: number;
  type: string;
  /** One sentence, for `help`. */
  summary: string;
  /** A few words for the description of `execute`, which every conversation pays for. */
  usage?: string;
  /** For a type whose items group others: the overview names them after this, such as `Contexts`. */
  overviewLabel?: string;
  /** For the overview, so that a new conversation picks it up. It may write nothing. */
  openWork?(call: Call): Awaitable<OpenWork>;
  /** Markdown for `help` on this type, with calls that work. */
  guide?: string;
  files: FileLayout;
  format: Format<Data>;
  actions?: Record<string, Action<Data>>;
  wrap?: Partial<Record<CommonAction, Wrapper>>;
  /** The parameters that only its wrappers take, so that no type takes one for metadata. */
  wrapParameters?: string[];
  /** Keys of its metadata that are also the names of some action's parameters. */
  metadataKeys?: string[];
  facets?: Facet[];
  /** One more key under which replies repeat the id. */
  idKey?: string;
  /** More fields for every reply about an item, search results included. */
  details?(entry: Entry, call: Call): Awaitable<Reply>;
  /** Links that are kept outside the items' own files. */
  outsideLinks?(entry: Entry, call: Call): Awaitable<{ links: Link[]; backlinks: Link[] }>;
  /** The names of the items that one of those links supersedes. Every search asks, so be quick. */
  supersededOutside?(call: Call): Awaitable<string[]>;
  /** The other files that travel with an item. A bundle's own files need no naming. */
  companions?(item: Item<Data>, call: Call): Awaitable<Companion[]>;
  /** Asked before an item is published, copied or moved, which is refused if it names any. */
  obstacles?(item: Item<Data>, call: Call): Awaitable<Obstacle[]>;
  /**
   * Finds its items in a source that keeps them outside a `.ai`. `start` is a folder to look
   * through, or the own file of one item, which has to give what it gave when it was first found.
   */
  discover?(tree: SourceTree, start: string): Awaitable<Discovery>;
  /** What a run takes beside those files, so that an approval can cover it. It asks no guard. */
  uses?(item: Item<Data>, call: Call): Awaitable<Partial<Uses>>;
  /** For `check`: what is wrong with an item that only its type can tell. It runs and writes nothing. */
  problems?(item: Item<Data>, call: Call): Awaitable<Problem[]>;
  /** For `check --remote`, once for each space. It has to `authorize` whatever it starts or contacts. */
  remoteProblems?(entries: Entry[], call: Call): Awaitable<(Problem & { item: Item })[]>;
  /** Runs inside a move to another id or category, so that its changes are part of that write. */
  onMove?: FollowUp<{ to: string }>;
  /** Runs inside a deletion; `restore` undoes what it changes. */
  onDelete?: FollowUp<{ cascade: boolean }>;
  /** Called once for each project that has the type's folder, when its items are first looked up. */
  follow?(project: FollowedSpace, call: Call): Awaitable<Follower>;
  close?(): Awaitable<void>;
}

export const defineHandler = <Data>(
  handler: Omit<TypeHandler<Data>, "contract">,
): TypeHandler<Data> => ({ ...handler, contract: CONTRACT_VERSION });

/** Gives `perform` the types of its item and parameters. */
export function defineAction<Data, Parameters>(
  action: ItemAction<Data, Parameters>,
): ItemAction<Data, Parameters>;
export function defineAction<Parameters>(action: OpenAction<Parameters>): OpenAction<Parameters>;
export function defineAction(action: unknown): unknown {
  return action;
}
