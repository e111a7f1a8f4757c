import * as z from "zod";
import { checkArguments, keysOf } from "../contract/arguments.js";
import { KiwiError } from "../contract/errors.js";
import type { Action, CommonAction, Effect, TypeHandler } from "../contract/handler.js";
import type { Reply } from "../contract/item.js";
import type { ExecuteArguments } from "../contract/kiwi.js";
import { didYouMean } from "../contract/nearest.js";
import { location } from "../contract/tools.js";
import { quoted } from "../contract/values.js";
import { refuseConflictMarkers } from "../formats/conflict-markers.js";
import { authorize } from "../library/guards.js";
import type { HandlerRegistry } from "../library/handlers.js";
import { actionNames, identityOf, isLikeRun, ownActions } from "../library/handlers.js";
import type { OpenItem } from "../library/parse.js";
import { readItem } from "../library/read.js";
import { findEntry, getEntry, notFound } from "../library/resolve.js";
import { retirementFields } from "../library/retirement.js";
import { openPublished } from "../sharing/published.js";
import type { SharedLibrary } from "../sharing/registry-client.js";
import { recoverPendingWrite } from "../writing/locks.js";
import type { Queue } from "../writing/semaphore.js";
import { refuseIfReadOnly } from "../writing/writable-library.js";
import { commonActions, isCommon } from "./index.js";

const locationSchema = z.object({ location });

export interface ActionScope extends SharedLibrary {
  runQueue: Queue;
  /** Whether this call holds a place in that queue. */
  isRunning: boolean;
}

export interface Performed {
  reply: Reply;
  effect: Effect;
  item?: OpenItem;
}

export function noSuchAction(
  handlers: HandlerRegistry,
  action: string,
  type: string,
  offered: string[],
): KiwiError {
  const isKnown = actionNames(handlers).includes(action);
  return new KiwiError({
    code: isKnown ? "unsupported" : "invalid_argument",
    message: `A ${type} has no action ${quoted(action)}.`,
    hint: `${isKnown ? "" : didYouMean(action, offered)}Its actions are: ${offered.join(", ")}.`,
  });
}

async function performCommon(
  scope: ActionScope,
  handler: TypeHandler,
  name: CommonAction,
  { id, parameters = {} }: ExecuteArguments,
): Promise<Performed> {
  const action = commonActions[name];
  if (action.effect !== "read") refuseIfReadOnly(scope, name);
  const next = async (given = parameters): Promise<Reply> =>
    action.perform({
      library: scope,
      handler,
      id,
      parameters: checkArguments(action.parameters, given, name),
    });
  const wrapper = handler.wrap?.[name];
  const reply = await (wrapper ? wrapper({ id, parameters, call: scope.call }, next) : next());
  return { reply, effect: action.effect };
}

/** Waits for a slot, unless an outer action of this call holds one. */
async function inRunSlot<T>(scope: ActionScope, work: () => Promise<T>): Promise<T> {
  if (scope.isRunning) return work();
  const { runQueue } = scope;
  const hasToWait = runQueue.isFull;
  if (hasToWait) scope.call.progress({ message: "Queued behind other runs" });
  const release = await runQueue.take(scope.call.signal);
  scope.isRunning = true;
  try {
    if (hasToWait) {
      await recoverPendingWrite(scope);
      scope.fresh.clear();
      scope.call.progress({ message: "Running" });
    }
    return await work();
  } finally {
    scope.isRunning = false;
    release();
  }
}

const onlyInRegistry = ({ type, id }: OpenItem): KiwiError =>
  new KiwiError({
    code: "not_found",
    message: `The ${type} "${id}" is only in the registry, and this needs a local copy.`,
    hint: `Install it first: load with the type "${type}", the id "${id}" and the destination "project" or "user".`,
  });

async function openTarget(
  scope: ActionScope,
  { type, id }: ExecuteArguments,
  where: z.infer<typeof location>,
  fromRegistry: boolean,
): Promise<OpenItem> {
  const entry = await (where ? getEntry : findEntry)(scope, type, id, where && { spaces: [where] });
  if (entry) return readItem(scope, entry);
  const published = await openPublished(scope, { type, id }, { asFallback: true }).catch(
    async (error) => {
      // The registry's troubles are beside the point for an action that could not use its copy.
      throw fromRegistry ? error : await notFound(scope, type, id);
    },
  );
  if (!fromRegistry) throw onlyInRegistry(published);
  return published;
}

/** A clone can have an item with the name of one that the user wrote. */
async function noteHiddenCopy(
  scope: ActionScope,
  { type, id, space, text }: OpenItem,
): Promise<void> {
  if (space.name !== "project") return;
  const hidden = await findEntry(scope, type, id, { spaces: ["user"] }).catch(() => {});
  if (!hidden || (await readItem(scope, hidden).catch(() => {}))?.text === text) return;
  scope.notices.add(`This is the project's "${id}", which hides a different one: ${hidden.path}.`);
}

async function performOwn(
  scope: ActionScope,
  action: Action<unknown>,
  request: ExecuteArguments,
  knownEffect?: Effect,
): Promise<Performed> {
  const { action: name, type, id, location: beside, parameters: given = {} } = request;
  const { call } = scope;
  const isRun = isLikeRun(name, action);
  // The parameters of `run` are the item's inputs, and one of those may well be called location.
  const takesLocation = !isRun && action.target !== "none";
  const where = (takesLocation && checkArguments(locationSchema, given, name).location) || beside;
  const { location: _location, ...rest } = given;
  const own = takesLocation && !keysOf(action.parameters).includes("location") ? rest : given;
  const effect =
    knownEffect ?? (typeof action.effect === "function" ? action.effect(own) : action.effect);
  if (effect !== "read") refuseIfReadOnly(scope, `${name} a ${type}`);
  const parameters = checkArguments(action.parameters, own, name, { bigints: action.takesInputs });

  const work = async (): Promise<Performed> => {
    if (action.target === "none")
      return { reply: await action.perform({ id, parameters, call }), effect };
    const use = isRun && effect === "write" ? "read" : effect;
    const item = await openTarget(scope, request, where, !!action.fromRegistry && use === "read");
    if (effect === "read" && (await action.runs?.({ item, parameters, call })))
      return performOwn(scope, action, request, "run");
    if (use !== "write") await authorize(scope, item, use);
    if (isRun) {
      const { storedFiles, path, text, parsed } = item;
      const where = path || (storedFiles?.[0]?.path ?? "");
      refuseConflictMarkers({ path: where, text, definition: parsed.definition });
      await noteHiddenCopy(scope, item);
    }
    const reply = await action.perform({ item, parameters, call });
    return {
      reply: {
        ...(isRun && { action: name, source: item.space.name }),
        id: item.id,
        ...(isRun && use === "read" && (await retirementFields(scope, item))),
        ...reply,
      },
      effect,
      item,
    };
  };
  return effect === "run" ? inRunSlot(scope, work) : work();
}

/** Performs one action, for a caller or for another handler, and names its item in the reply. */
export async function perform(
  scope: ActionScope,
  request: ExecuteArguments,
  { isNested = false } = {},
): Promise<Performed> {
  const { action: name, type } = request;
  const handler = scope.handlers.get(type);
  const offered = isNested ? Object.entries(handler.actions ?? {}) : ownActions(handler);
  const action = offered.find(([known]) => known === name)?.[1];
  if (!action && !isCommon(name)) {
    const names = [...offered.map(([known]) => known), ...Object.keys(commonActions)];
    throw noSuchAction(scope.handlers, name, type, names);
  }
  const performed = action
    ? await performOwn(scope, action, request)
    : await performCommon(scope, handler, name as CommonAction, request);
  if (isNested) return performed;

  const { status, action: done, id = request.id, ...fields } = performed.reply;
  const entry =
    handler.details &&
    (performed.item ?? (await findEntry(scope, type, String(id)).catch(() => {})));
  const details = entry && name !== "delete" && (await handler.details?.(entry, scope.call));
  const identity = identityOf(handler, String(id));
  return {
    ...performed,
    reply: { status, action: done, ...identity, ...details, ...fields, ...identity },
  };
}
