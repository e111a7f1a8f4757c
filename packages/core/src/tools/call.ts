import { existsSync } from "node:fs";
import { checkCreate } from "../actions/create.js";
import { perform } from "../actions/perform.js";
import type { Call } from "../contract/call.js";
import type { Entry, Item } from "../contract/item.js";
import { filesOf } from "../library/files.js";
import { authorize, rightsOf, termsOf } from "../library/guards.js";
import { spaceNamed } from "../library/library.js";
import { withoutLink } from "../library/links.js";
import { countEntries, installedEntries, listEntries } from "../library/list.js";
import { followingOf } from "../library/overlays.js";
import type { OpenItem } from "../library/parse.js";
import { stateFolder } from "../library/project-keys.js";
import { readItem } from "../library/read.js";
import { findEntry, getEntry } from "../library/resolve.js";
import { boundaryViolation } from "../library/spaces.js";
import { linksAnywhere } from "../sharing/published.js";
import { changeOf } from "../writing/items.js";
import { prepareWrite } from "../writing/prepare.js";
import { write } from "../writing/staging.js";
import { checkWritable, withinReach } from "./nested/nesting.js";
import type { Scope } from "./scope.js";

/** A call as handlers see it. */
export function callOf(scope: Scope): Call {
  const { job, registry } = scope;
  return {
    projectPath: scope.spaces[0]?.projectPath,
    caller: scope.options.caller ?? "program",
    allowedProjects: scope.settings.allowedProjects,
    userPath: scope.user.root,
    cachePath: scope.cachePath,
    gitEnvironment: scope.gitEnvironment,
    limits: scope.limits,
    isPaged: !!scope.options.paged,
    signal: job.signal,
    outer: scope.nesting,
    notice: (text) => void scope.notices.add(text),
    progress: (progress) => job.report(progress),
    outputFile: () => job.outputFile(),
    stateFolder: (type, options) =>
      stateFolder(
        scope.statePath,
        scope.spaces[0] ?? scope.user,
        scope.handlers.get(type).type,
        options,
      ),

    space: (name) => spaceNamed(scope, name),
    checkWritable: (name) => checkWritable(scope, name),
    find: (type, id, options) => findEntry(scope, type, id, options),
    get: (type, id, options) => getEntry(scope, type, id, options),
    list: async (options) => withinReach(scope, await listEntries(scope, options), (it) => it),
    count: (options) => countEntries(scope, options),
    installed: (type) => installedEntries(scope, type),
    read: async <Data>(entry: Entry) => (await readItem(scope, entry)) as Item<Data>,
    files: (item) => filesOf(scope, item),
    links: (item) => linksAnywhere(scope, item),
    withoutLink: (item, link) => withoutLink(scope, item as OpenItem, link),
    mayRead: (space, path) =>
      existsSync(path) && !boundaryViolation(spaceNamed(scope, space.name), path),
    publishedVersion: ({ type, id }) =>
      registry.queryWithTimeout(async (backend) => {
        const found = await backend.find({ type, id });
        return found && (await backend.latest([found]))[0];
      }),
    authorize: (item, use) => authorize(scope, item, use),
    rights: (item) => rightsOf(scope, item),

    checkCreate: (request, own) => checkCreate(scope, request, own),
    prepare: (item, edit) => prepareWrite(scope, item, edit),
    follower: (type) => followingOf(scope, type)?.follower,
    change: (action, lead, work) =>
      write(scope, action, lead, (staging) => work(changeOf(staging))),
    execute: async (request) => (await perform(scope, request, { isNested: true })).reply,
    nested: async (item) => (await import("./nested/calls.js")).nestedCalls(scope, item),
    termsOf: (item) => termsOf(scope, item),
  };
}
