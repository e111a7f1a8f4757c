// One file for each run, replaced whole under that run's own lock. Reading takes no lock.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, join } from "node:path";
import {
  type Call,
  decodeText,
  KiwiError,
  toKiwiError,
  withLock,
  writeAtomic,
} from "@kiwi/core/plugin";
import { attempt, codeOf, compareText, randomHex } from "@kiwi/util";
import { decodeRun, encodeRun, type Run, TYPE } from "./record.js";
import { withoutSecrets } from "./secrets.js";

/** Every `run` and every overview reads the open ones, so the others are kept out of their way. */
const ENDED = "ended";
const RUN_FILE = /^([0-9a-f]{8})\.json$/;
const KEPT_MS = 30 * 86_400_000;
const mode = 0o600;

const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

function readIn(folder: string, run_id: string): Run | undefined {
  const path = join(folder, `${run_id}.json`);
  try {
    const bytes = readFileSync(path);
    return decodeRun(attempt(() => decodeText(bytes)) ?? "", run_id, path);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** The most recent first. One that cannot be read costs a notice. */
function allIn(folder: string, call: Call): Run[] {
  function orNotice<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (thrown) {
      const { message, hint } = toKiwiError(thrown);
      call.notice(`${message} ${hint}`);
      return undefined;
    }
  }
  const runs = (orNotice(() => namesIn(folder)) ?? []).flatMap((name) => {
    const run_id = RUN_FILE.exec(name)?.[1];
    return (run_id && orNotice(() => readIn(folder, run_id))) || [];
  });
  return runs.sort((a, b) => compareText(b.updated_at, a.updated_at));
}

export const openRuns = (call: Call): Run[] =>
  allIn(call.stateFolder(TYPE), call).filter(({ status }) => status === "open");

/** With those not yet moved there, which are read first so that none is missed on its way. */
export function endedRuns(call: Call): Run[] {
  const folder = call.stateFolder(TYPE);
  return [...allIn(folder, call), ...allIn(join(folder, ENDED), call)]
    .filter(({ status }) => status !== "open")
    .sort((a, b) => compareText(b.updated_at, a.updated_at));
}

export function readRun(call: Call, run_id: string): Run {
  const folder = call.stateFolder(TYPE);
  const run =
    RUN_FILE.test(`${run_id}.json`) &&
    (readIn(folder, run_id) ?? readIn(join(folder, ENDED), run_id));
  if (run) return run;
  throw new KiwiError({
    code: "not_found",
    message: `There is no run ${JSON.stringify(run_id)} ${call.projectPath ? "in this project" : "outside a project"}.`,
    hint: 'A run belongs to the project that it was started in. To list the open ones, call resume with the id "*", or: kiwi runs',
  });
}

/** Removes the runs of any project that ended long ago, and what a killed writer left. */
function prune(folder: string): void {
  for (const project of namesIn(dirname(folder)).map((name) => join(dirname(folder), name))) {
    for (const place of [project, join(project, ENDED)]) {
      for (const name of attempt(() => namesIn(place)) ?? []) {
        const path = join(place, name);
        const run_id = RUN_FILE.exec(name)?.[1];
        attempt(() => {
          if (Date.now() - statSync(path).mtimeMs < KEPT_MS) return;
          const isOver = run_id
            ? readIn(place, run_id)?.status !== "open"
            : /\.(?:tmp|lock)$/.test(name);
          if (isOver) rmSync(path, { recursive: true });
        });
      }
    }
  }
}

export function createRun(call: Call, fields: (run_id: string) => Run): Run {
  const folder = call.stateFolder(TYPE, { create: true });
  // With a letter first, no client or shell takes it for a number.
  const run = fields(`f${randomHex(4).slice(1)}`);
  if (existsSync(join(folder, `${run.run_id}.json`))) return createRun(call, fields);
  writeAtomic(join(folder, `${run.run_id}.json`), encodeRun(run), { mode });
  prune(folder);
  return run;
}

/** Applies `change` to the run as it is now. It returns the same object to leave it alone. */
export function changeRun(call: Call, run_id: string, change: (run: Run) => Run): Promise<Run> {
  const folder = call.stateFolder(TYPE);
  const [open = "", ended = ""] = [folder, join(folder, ENDED)].map((it) =>
    join(it, `${run_id}.json`),
  );
  return withLock(
    join(folder, `${run_id}.lock`),
    (lock) => {
      const before = readRun(call, run_id);
      const changed = change(before);
      if (changed === before) return before;
      const stamped = { ...changed, updated_at: new Date().toISOString() };
      const run = stamped.status === "open" ? stamped : withoutSecrets(stamped);
      const path = existsSync(open) ? open : ended;
      writeAtomic(path, encodeRun(run), { mode, lock });
      // The run has ended even if this fails, or is never reached.
      if (run.status !== "open" && path === open) {
        attempt(() => mkdirSync(dirname(ended)));
        attempt(() => renameSync(open, ended));
      }
      return run;
    },
    { signal: call.signal },
  );
}
