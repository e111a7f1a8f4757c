import { join, resolve } from "node:path";
import { createSearchEngine } from "@kiwi/search";
import { untilAborted, withTimeout } from "@kiwi/util";
import type { Call } from "../contract/call.js";
import type { Reply } from "../contract/item.js";
import type { CallOptions, KiwiOptions } from "../contract/kiwi.js";
import { usableBackEnds } from "../library/back-end-shapes.js";
import { OpenIndexes } from "../library/open-indexes.js";
import { expandHome } from "../library/spaces.js";
import { RegistryClient } from "../sharing/registry-client.js";
import { Semaphore } from "../writing/semaphore.js";
import { forgetActivity, listActivity } from "./activity/operations.js";
import { ActivityRecord } from "./activity/record.js";
import { aboutExecute, aboutItems, aboutLoad, aboutSearch, recorded } from "./activity/recorded.js";
import { execute } from "./execute.js";
import { help } from "./help/help.js";
import { indexAll } from "./index-all.js";
import { invoke, type Route } from "./invoke.js";
import { executeJob, loadJob, searchJobs } from "./jobs/operations.js";
import { inspect, load } from "./load.js";
import { diff, install, installFrom, outdated, upgrade } from "./lockfile-commands.js";
import { migrateEncoding } from "./migrate-encoding.js";
import { complete } from "./replies.js";
import type { Operation, Runtime, Scope } from "./scope.js";
import { search } from "./search/search.js";
import { libraryOverview } from "./unasked/overview.js";
import { suggest } from "./unasked/suggest.js";

/** How long `close` waits for work that ignores its signal. */
const CLOSING_SECONDS = 3;

const command = (work: Operation): Route<unknown> => ({
  operation: async (scope, input) => complete(scope, await work(scope, input)),
});

const ROUTES = {
  search: { operation: recorded(aboutSearch, search), forJobs: searchJobs, needsProject: true },
  load: { operation: recorded(aboutLoad, load), forJobs: loadJob, needsProject: true },
  execute: { operation: recorded(aboutExecute, execute), forJobs: executeJob, needsProject: true },
  help: { operation: help },
  inspect: { operation: inspect },
  overview: command(libraryOverview),
  suggest: command(suggest),
  index: command(indexAll),
  install: command(recorded(aboutItems("install"), install)),
  installFrom: command(recorded(aboutItems("install"), installFrom)),
  outdated: command(outdated),
  upgrade: command(recorded(aboutItems("upgrade"), upgrade)),
  diff: command(diff),
  migrateEncoding: command(migrateEncoding),
  activity: command(listActivity),
  summarizeActivity: command(async (scope, input) =>
    (await import("./activity/summary.js")).summarizeActivity(scope, input),
  ),
  check: command(async (scope, input) => (await import("./check/check.js")).check(scope, input)),
  forgetActivity: command(forgetActivity),
} satisfies Record<string, Route<unknown>>;

export type Method = keyof typeof ROUTES;

/** All that one Kiwi can do, with what lasts from call to call. */
export class Operations {
  private readonly runtime: Runtime;

  constructor(
    given: KiwiOptions,
    setup: Pick<Runtime, "handlers" | "limits" | "schemas" | "setupNotices">,
  ) {
    const options = usableBackEnds(given, setup.setupNotices);
    const root = resolve(expandHome(options.userPath));
    const cachePath = resolve(expandHome(options.cachePath ?? join(root, ".cache")));
    const statePath = join(root, ".state");
    const engine = createSearchEngine({ cachePath, embedder: options.embedder });
    const shared = { ...setup, cachePath, engine, lockfiles: new Map() };
    this.runtime = {
      ...shared,
      settings: options,
      guards: options.guards ?? [],
      userSecrets: options.userSecrets,
      gitEnvironment: options.gitEnvironment,
      inScratch: async (scope: Scope, folder, work) =>
        (await import("./scratch.js")).inScratch(scope, folder, work),
      readOnly: options.readOnly ?? false,
      user: { name: "user", root, key: "user" },
      statePath,
      activity: new ActivityRecord(statePath, options),
      openIndexes: new OpenIndexes(engine, shared, cachePath),
      registry: new RegistryClient(options.registry),
      jobs: new Map(),
      runQueue: new Semaphore(setup.limits.concurrent_runs),
      writeQueues: new Map(),
      outsideCache: new Set(),
      isClosed: false,
      invokeNested: (operation, input, nesting, options) =>
        invoke<Reply>(this.runtime, ROUTES[operation], input, options, nesting),
    };
  }

  call(method: Method, input: unknown, options?: CallOptions): Promise<unknown> {
    return invoke<unknown>(this.runtime, ROUTES[method], input, options);
  }

  withCall<T>(input: unknown, work: (call: Call) => Promise<T>, options?: CallOptions): Promise<T> {
    return invoke(this.runtime, { operation: (scope) => work(scope.call) }, input, options);
  }

  async close(): Promise<void> {
    const { jobs, handlers, registry, engine, openIndexes, activity } = this.runtime;
    this.runtime.isClosed = true;
    for (const job of jobs.values()) job.stop("interrupted");
    const ended = Promise.all([...jobs.values()].map((job) => job.ended));
    await withTimeout(undefined, CLOSING_SECONDS, (signal) => untilAborted(ended, signal)).catch(
      () => {},
    );

    await activity.flush();
    const holders = [...handlers.all, registry, engine];
    await Promise.allSettled(holders.map(async (holder) => holder.close?.()));
    await openIndexes.close();
  }
}
