import type { ChildProcessWithoutNullStreams } from "node:child_process";
import type {
  Call,
  Companion,
  Input,
  Item,
  ItemRef,
  Obstacle,
  Reply,
  Rights,
  Space,
  Uses,
} from "@kiwi/core/plugin";
import type { PythonModule, Role } from "./python/types.js";

export type Variables = Record<string, string | undefined>;

/** A caller's parameters, with those that belong to Kiwi taken out. */
export interface Controls {
  dryRun: boolean;
  /** `_timeout`, in seconds. */
  timeout?: number;
  /** For a run that other code started: when that code's time is up, in milliseconds since 1970. */
  deadline?: number;
  /** `_args`: command-line arguments, for a program. */
  args?: string[];
  /** What is meant for the item, `_inputs` included. */
  values: Record<string, unknown>;
}

/** Replaces the values of secrets with their names. */
export interface Masker {
  text(text: string): string;
  /** A copy of a JSON value, masked at every depth. */
  value<T>(value: T): T;
  /** For text that arrives in pieces, which may cut a secret in two. */
  stream(): { write(piece: string): string; end(): string };
  /** A masker that also hides these values, given by name. */
  with(secrets: Record<string, string>): Masker;
}

export interface EnvironmentRequest {
  /** From `call.rights`, for the item that the run names. */
  rights: Rights;
  space: Space;
  /** Its `__env__`: a missing one is `missing_dependency`. */
  needs?: string[];
  /** Variables that it names but can do without, as in `${NAME:-default}`. */
  wants?: string[];
  /** The item's text. A secret that it mentions and does not get is named in a notice. */
  text?: string;
  /** At a terminal too, a project's item gets only the secrets that are allowed. */
  withoutShell?: boolean;
}

/** What a sandbox has to know of the code that it confines. */
export interface Confinement {
  network: boolean;
  projectPath?: string;
  userPath: string;
  cachePath: string;
  /** The item's own files and folders, which it may read wherever they lie. */
  files: string[];
  /** To which a person adds `--net` or `--unconfined`. */
  approveCommand: string;
  /** An interpreter that the program will start. */
  interpreter?: string;
}

/** What one run of one item may see. Spread it to add variables. */
export interface Environment {
  variables: Record<string, string>;
  mask: Masker;
  confinement?: Confinement;
  /** Modules from git sources that it must not import. */
  hidden?: string[];
  /** How to allow what it declares and the project's `.env` would have set. */
  unsetHint?: string;
  /** To choose a Python and to build packages: none of a project's, and the installer's settings. */
  forInstaller(): Record<string, string>;
  /** The server's variables that are no secrets. */
  ordinary(): Record<string, string>;
}

interface Run {
  /** The item's file. */
  path: string;
  /** On whose behalf its code may call Kiwi. A command then has the pipes for that as 3 and 4. */
  item?: Item;
  controls: Controls;
  environment: Environment;
  /** The item's own limit in seconds. `_timeout` wins over it, and 300 is the default. */
  timeout?: number;
  /** By default the project's folder, or without a project the file's. */
  cwd?: string;
  /** Standard input, which is otherwise empty. */
  input?: string;
}

/** The item that a file belongs to, where that is a folder. */
export interface Bundle extends ItemRef {
  folder: string;
  /** Relative to that folder. */
  files: string[];
}

export interface PythonRun extends Run {
  bundle?: Bundle;
  space: Space;
  module: PythonModule;
  role: Role;
  /** Declared apart from the signature, as by `CONFIG_SCHEMA`. Their defaults are filled in. */
  inputs?: Input[];
  /** For an entry such as `execute(config, params)`. */
  config?: Record<string, unknown>;
  /** A path or a command, in place of the default choice. Declared packages get a copy of it. */
  interpreter?: string;
}

/** A file that is no item itself, such as a skill's script. */
export interface FileRun extends Pick<Run, "path" | "item"> {
  /** A function is told the inputs that the file declares. */
  controls: Controls | ((inputs: Input[]) => Controls);
  space: Space;
  /** Those of the item that it belongs to. */
  rights: Rights;
  /** The variables that this item declares. */
  wants: string[];
  bundle?: Bundle;
  /** More variables, which hold no secrets. */
  variables?: Record<string, string>;
}

/** The files with which a run starts. */
export interface UsesRequest {
  space: Space;
  role: Role;
  paths: string[];
  /** Declared apart from the `__env__` of those files. */
  variables?: string[];
  /** The folder that all of `paths` lie in, and that travels whole. */
  bundle?: Pick<Bundle, "folder">;
}

export interface NeedsRequest extends Omit<UsesRequest, "variables"> {
  /** Files that it is known to need. */
  also?: string[];
  /** The items and the packages that it declares. */
  depends?: string[];
  packages?: string[];
}

export interface Command {
  /** A path, relative to `cwd` if need be, or a name on the `PATH`. No shell is involved. */
  command: string;
  args: string[];
}

/** The caller checks `controls.values`, and puts them into `args` or `input`. */
export interface CommandRun extends Run, Command {
  /**
   * Keeps the working folder off the import path of its `python -c` or `python -m`. `chosen` names
   * the variables that the item sets itself, which are left as they are.
   */
  safePath?: { chosen: string[] };
}

export interface ChildRequest extends Command, Pick<Environment, "hidden"> {
  cwd: string;
  variables: Record<string, string>;
  confinement?: Confinement;
}

export interface Child {
  process: ChildProcessWithoutNullStreams;
  /** Settles when it has ended, and never rejects. */
  exited: Promise<void>;
  /** Ends it and all that it started. */
  stop(): Promise<void>;
  /** Of a confined child: the hint for a failure whose text shows that something was denied. */
  denialHint?(text: string): string | undefined;
}

/** Runs processes, none of which outlives `close` or this process, even if that is killed. */
export interface Runner {
  /** The server's own environment, as it was when the runner was made. */
  readonly env: Variables;
  /** Reads the `.env` files as they are now. */
  environment(call: Call, request: EnvironmentRequest): Environment;
  /** Each text that is a secret of the user's, with its variable's name. */
  userSecrets(userPath: string): [name: string, value: string][];
  /** For a handler's `uses`. It runs nothing. */
  uses(call: Call, request: UsesRequest): Promise<Omit<Uses, "executors">>;
  /** The files that have to go wherever those go, and those among them that cannot. */
  needs(
    call: Call,
    request: NeedsRequest,
  ): Promise<{ companions: Companion[]; obstacles: Obstacle[] }>;
  /** Checks the values, installs what is declared, and gives the reply of a run or a dry run. */
  runPython(call: Call, run: PythonRun): Promise<Reply>;
  /** The reply of a run or a dry run, with standard output parsed as JSON for its `result`. */
  runCommand(call: Call, run: CommandRun): Promise<Reply>;
  /** Runs Python, shell or JavaScript, or what the first line names, as a script is run. */
  runFile(call: Call, run: FileRun): Promise<Reply>;
  /** Starts a long-lived child with three pipes. A missing command is `missing_dependency`. */
  startChild(request: ChildRequest): Promise<Child>;
  /** The interpreter on which a space's items run when they declare no packages. */
  interpreter(call: Call, space: Space, environment: Environment): Promise<string>;
  /** Has Python compile the text, without running it. Throws `invalid_item` with the line. */
  checkSyntax(module: PythonModule): Promise<void>;
  close(): Promise<void>;
}
