// What the page and its server say to each other. The page's own type check reads this file too,
// so it imports nothing.

export type Space = "project" | "user";

export interface ItemAddress {
  type: string;
  id: string;
  /** Which copy. By default, the one that an agent would get. */
  source?: Space | "builtin";
}

export interface Failure {
  error: string;
  code: string;
  hint: string;
}

export interface Library {
  version: string;
  project?: string;
  types: { type: string; count: number }[];
}

export interface SearchQuery {
  query: string;
  type?: string;
  /** Searches the passages of this item. */
  id?: string;
  source?: Space | "deleted";
  context?: string;
  category?: string;
  tag?: string;
  since?: string;
  sort?: "relevance" | "recent";
  offset?: number;
}

export interface Result extends ItemAddress {
  title?: string;
  description?: string;
  snippet?: string;
  category?: string;
  tags: string[];
  updated_at: string;
  held?: boolean;
  deleted?: boolean;
  retired?: boolean;
  /** For a passage: where it starts in the content, or in `file`. */
  offset?: number;
  heading?: string;
  page?: number;
  file?: string;
}

export interface Results<Row = Result> {
  results: Row[];
  offset: number;
  page_size: number;
  more: boolean;
}

export interface ItemLink extends ItemAddress {
  relationship: string;
  missing?: boolean;
}

/** A whole file, as it is edited. */
export interface FileText {
  path: string;
  hash: string;
  text: string;
  /** The text with its invisible characters spelt out, if it has any. */
  revealed?: string;
}

export interface ItemView extends Required<ItemAddress>, FileText {
  /** Its path, from the project if it lies there. */
  place: string;
  title?: string;
  description?: string;
  category?: string;
  tags: string[];
  updated_at: string;
  /** The text below its header. */
  content: string;
  metadata: Record<string, unknown>;
  inputs: { name: string; type: string; required: boolean; description?: string }[];
  links: ItemLink[];
  backlinks: ItemLink[];
  /** The other files of an item that is a folder. */
  files: string[];
  /** Why it cannot be parsed. */
  broken?: Failure;
  hold?: Hold;
  retired?: string;
  superseded_by?: string;
  stale?: boolean;
}

/** Why an item waits for a person. */
export interface Hold extends Required<ItemAddress> {
  /** What agents are kept from until then. */
  blocks: "read" | "run" | "secrets";
  reason: string;
  origin?: string;
  command: string;
  /** Those that it declares. */
  variables: string[];
  /** Whether approving it gives it those, secrets too. */
  gets_variables: boolean;
  findings: { kind: string; file: string; line: number; message: string; excerpt: string }[];
  files: string[];
}

export interface History {
  revisions: { revision: string; time: string; action: string; client?: string }[];
  versions: { version: string; time: string; author?: string; changelog?: string }[];
}

export interface Change extends Result {
  /** Absent for a save that is not in the record, such as an editor's. */
  by?: { action: string; client: string };
}

export interface GraphQuery {
  centre?: ItemAddress;
  depth?: number;
  type?: string;
  category?: string;
}

export interface GraphView {
  /** `key` is what the edges call it. */
  nodes: (ItemAddress & { key: string; title?: string; missing: boolean })[];
  edges: { from: string; to: string; kind: "link" | "dependency"; label?: string }[];
  /** There is more than is drawn. */
  capped: boolean;
}

interface Tally {
  count: number;
  last: string;
}

export interface Usage {
  calls: number;
  days: { day: string; calls: number; failures: number }[];
  most_used: (ItemAddress & Tally)[];
  never_used: (ItemAddress & { updated_at: string })[];
  failures: ({ action: string; type?: string; id?: string; outcome: string } & Tally)[];
  empty_searches: (Tally & { query: string })[];
}

export interface LogEntry {
  time: string;
  action: string;
  type?: string;
  id?: string;
  moved_from?: string;
  query?: string;
  results?: number;
  client: string;
  outcome: string;
  duration_ms: number;
}

export interface Finding {
  kind: string;
  severity: "error" | "warning";
  type: string;
  id: string;
  /** Absent where it is about no item, such as a lockfile. */
  item?: InFile;
  path: string;
  line: number;
  message: string;
  hint: string;
}

export interface Run {
  run_id: string;
  id: string;
  step: { number: number; of: number; name?: string; content?: string };
  started_at: string;
  updated_at: string;
}

export interface RunView extends Run {
  done: { number: number; name?: string; note?: string; at: string }[];
}

type Nothing = Record<string, never>;
type InFile = ItemAddress & { file?: string };
type AtRevision = ItemAddress & { revision: string };

/** Each is `POST /api/NAME`, with what it takes and what it gives. `?quick` spares a walk. */
export interface Endpoints {
  library: [Nothing, Library];
  search: [SearchQuery, Results];
  item: [ItemAddress, ItemView];
  file: [InFile, FileText];
  save: [InFile & { text: string; hash: string }, { hash: string }];
  changes: [{ offset?: number }, Results<Change>];
  history: [ItemAddress, History];
  diff: [AtRevision, { diff: string }];
  restore: [AtRevision, { id: string; source: Space }];
  graph: [GraphQuery, GraphView];
  usage: [{ since: string }, Usage];
  log: [{ since: string; offset?: number }, Results<LogEntry>];
  approvals: [Nothing, { holds: Hold[] }];
  check: [Nothing, { items: number; findings: Finding[] }];
  runs: [Nothing, { runs: Run[] }];
  run: [{ run_id: string }, RunView];
}

export type Endpoint = keyof Endpoints;
export type Input<Name extends Endpoint> = Endpoints[Name][0];
export type Output<Name extends Endpoint> = Endpoints[Name][1] & { notices?: string[] };
