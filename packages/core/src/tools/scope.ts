import type { SearchEngine } from "@kiwi/search";
import type { ActionScope } from "../actions/perform.js";
import type { NestedCalls } from "../contract/call.js";
import type { Reply } from "../contract/item.js";
import type { CallOptions, KiwiOptions } from "../contract/kiwi.js";
import type { ToolSchemas } from "../contract/tools.js";
import type { LocalSpace } from "../library/spaces.js";
import type { Asked } from "./activity/recent-searches.js";
import type { ActivityRecord } from "./activity/record.js";
import type { Job } from "./jobs/job.js";
import type { Nesting } from "./nested/nesting.js";

/** What lasts as long as one Kiwi does. */
export interface Runtime
  extends Omit<
    ActionScope,
    "spaces" | "fresh" | "looks" | "subjects" | "notices" | "call" | "isRunning"
  > {
  settings: Pick<KiwiOptions, "projectPath" | "allowedProjects" | "embedder">;
  schemas: ToolSchemas;
  user: LocalSpace;
  cachePath: string;
  /** What is wrong with the set-up. */
  setupNotices: string[];
  engine: SearchEngine;
  activity: ActivityRecord;
  /** Every call under way, by its job's id. */
  jobs: Map<string, Job>;
  /** The keys of the projects, and of the user space, that the cache was found not to lie in. */
  outsideCache: Set<string>;
  isClosed: boolean;
  invokeNested(
    operation: keyof NestedCalls,
    input: Reply,
    nesting: Nesting,
    options: CallOptions,
  ): Promise<Reply>;
}

/** What lasts as long as one call does. */
export interface Scope extends Runtime, ActionScope {
  options: CallOptions;
  job: Job;
  /** The queries that this call ranked by, for a later use of a result to be traced to. */
  asked?: Asked[];
  /** Present in a call that an item's code has made. */
  nesting?: Nesting;
  /** Whether this call has a `_confirm` that counts. */
  isConfirmed?: boolean;
}

export type Operation<T = Reply> = (scope: Scope, input: Reply) => Promise<T>;
