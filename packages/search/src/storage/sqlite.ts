import { createRequire } from "node:module";

export type Value = string | number | Uint8Array | null;

/** The part of `node:sqlite` in use here, which `@photostructure/sqlite` has too. */
export interface Statement {
  run(...values: Value[]): { changes: number | bigint };
  get(...values: Value[]): unknown;
  all(...values: Value[]): unknown[];
}

export interface Connection {
  exec(sql: string): void;
  prepare(sql: string): Statement;
  close(): void;
}

interface Driver {
  DatabaseSync: new (path: string) => Connection;
}

export function connect(path: string): Connection {
  const load = createRequire(import.meta.url);
  // Node 22 has `node:sqlite` too, but not always with FTS5.
  const isBuiltIn = Number.parseInt(process.versions.node, 10) >= 24;
  const driver: Driver = isBuiltIn
    ? withoutWarnings(() => load("node:sqlite"))
    : load("@photostructure/sqlite");
  return new driver.DatabaseSync(path);
}

/** Some releases announce on loading that the module is experimental, which no user can act on. */
function withoutWarnings<T>(load: () => T): T {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return load();
  } finally {
    process.emitWarning = emitWarning;
  }
}
