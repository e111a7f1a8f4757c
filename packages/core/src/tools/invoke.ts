import { isSamePlace } from "@kiwi/store";
import { withoutUndefined } from "@kiwi/util";
import * as z from "zod";
import { checkArguments } from "../contract/arguments.js";
import type { Reply } from "../contract/item.js";
import type { CallOptions } from "../contract/kiwi.js";
import { checkRequest } from "../contract/limits.js";
import { JOB } from "../contract/tools.js";
import { projectKey } from "../library/project-keys.js";
import { BUILTIN, NO_PROJECT_NOTICE, projectSpace } from "../library/spaces.js";
import { ignoreCacheWithin } from "../writing/git-ignores.js";
import { recoverPendingWrite } from "../writing/locks.js";
import { callOf } from "./call.js";
import { Job } from "./jobs/job.js";
import type { Nesting } from "./nested/nesting.js";
import { completeError } from "./replies.js";
import type { Operation, Runtime, Scope } from "./scope.js";

export interface Route<T> {
  operation: Operation<T>;
  /** Takes its place for the type `job`, which is about calls and reads no space. */
  forJobs?: Operation<T>;
  /** Whether a caller who names no project is told so. */
  needsProject?: boolean;
}

const anyCall = z.looseObject({ project_path: z.string().optional() });

function openScope(runtime: Runtime, options: CallOptions, nesting?: Nesting): Scope {
  const scope = {
    spaces: [runtime.user, BUILTIN],
    options,
    notices: new Set(),
    fresh: new Map(),
    looks: { walked: new Set(), hasWritten: false },
    subjects: new WeakMap(),
    isGlancing: options.quick,
    isRunning: false,
    job: new Job(runtime.cachePath, options),
    ...runtime,
  } as Scope;
  if (nesting) {
    Object.assign(scope, nesting.scope, { nesting });
    scope.job.record.project = scope.spaces.find(({ name }) => name === "project")?.key;
  }
  scope.call = callOf(scope);
  return scope;
}

function enterProject(scope: Scope, path: string): void {
  const { projectPath, allowedProjects } = scope.settings;
  const project = projectSpace(
    path,
    (real) => projectKey(scope.statePath, real),
    path === projectPath ? undefined : allowedProjects,
  );
  if (isSamePlace(project.root, scope.user.root)) {
    scope.notices.add(`${project.root} is the user space, so it does not count as a project.`);
    return;
  }
  scope.spaces.unshift(project);
  scope.job.record.project = project.key;
  scope.call = callOf(scope);
}

async function dispatch<T>(scope: Scope, route: Route<T>, input: unknown): Promise<T> {
  scope.job.signal.throwIfAborted();
  checkRequest(input, scope.limits);
  const { project_path, ...rest } = checkArguments(anyCall, input, "the call", { bigints: true });
  const given = withoutUndefined(rest);
  const project = project_path || scope.settings.projectPath;
  if (project && !scope.nesting) enterProject(scope, project);
  const { key } = scope.spaces[0] ?? scope.user;
  if (!scope.outsideCache.has(key) && !ignoreCacheWithin(scope.spaces, scope.cachePath))
    scope.outsideCache.add(key);
  if (route.forJobs && given.type === JOB) return route.forJobs(scope, given);

  if (route.needsProject && !project && !scope.nesting) scope.notices.add(NO_PROJECT_NOTICE);
  await recoverPendingWrite(scope);
  return route.operation(scope, given);
}

/** The way into every operation: it runs as a job, and any failure gets its form. */
export function invoke<T>(
  runtime: Runtime,
  route: Route<T>,
  input: unknown,
  options: CallOptions = {},
  nesting?: Nesting,
): Promise<T> {
  const scope = openScope(runtime, options, nesting);
  const { job } = scope;
  runtime.jobs.set(job.record.id, job);
  if (runtime.isClosed) job.stop("interrupted");

  const work = async (): Promise<T> => {
    try {
      const reply = await dispatch(scope, route, input);
      job.end({ reply: reply as Reply });
      return reply;
    } catch (thrown) {
      const error = completeError(scope, thrown);
      job.end({ error });
      throw error;
    } finally {
      runtime.jobs.delete(job.record.id);
    }
  };
  return Promise.race([work(), job.detached as Promise<T>]);
}
