import type { Runner, Variables } from "@kiwi/script/plugin";
import type { Lookup } from "./lookup.js";
import type { Pool } from "./mcp/pool.js";

/** What one handler holds from its creation to its `close`. */
export interface Services {
  env: Variables;
  deny: string[];
  runner: Runner;
  lookup: Lookup;
  pool: Pool;
}
