import {
  checkArguments,
  type Draft,
  KiwiError,
  type TypeHandler,
  type Wrapper,
  z,
} from "@kiwi/core/plugin";
import { locationSchema, placement } from "../placement.js";
import { DEFAULT, type Settings } from "../settings.js";
import { checkRoom, checkSpelling, checkUnused, listContexts, named, sameName } from "./names.js";

const createParameters = z.looseObject({
  content: z.string().optional(),
  description: z.string().optional(),
  metadata: z.record(z.string(), z.unknown()).optional(),
  location: locationSchema,
});

export const newContext = (id: string, fields: Record<string, unknown> = {}): Draft => ({
  id,
  metadata: { ...fields, created_at: new Date().toISOString() },
});

const create =
  (settings: Settings): Wrapper =>
  async ({ id, parameters, call }) => {
    checkSpelling(id, settings);
    const { content, location, ...fields } = checkArguments(createParameters, parameters, "create");
    const space = placement(call, location);
    const { path, hash } = await call.change("create", { type: "context", id }, async (change) => {
      const contexts = await listContexts(call);
      checkUnused(id, contexts);
      checkRoom(contexts, 1, settings);
      return change.create("context", { ...newContext(id, fields), content }, space);
    });
    return { status: "created", path, hash };
  };

const exceptDefault =
  (done: string, wrapper: Wrapper = (_, next) => next()): Wrapper =>
  (request, next) => {
    if (!sameName(request.id, DEFAULT)) return wrapper(request, next);
    throw new KiwiError({
      code: "forbidden",
      message: `The default context is reserved and always exists: it cannot be ${done}.`,
      hint: "Its items can be updated or deleted one by one, or put in a context of your own.",
    });
  };

const move =
  (settings: Settings): Wrapper =>
  async ({ id, parameters: { to }, call }, next) => {
    if (to !== undefined && to !== null && to !== "" && to !== id) {
      checkSpelling(String(to), settings);
      if (!sameName(String(to), id)) checkUnused(String(to), await listContexts(call));
    }
    return next();
  };

const restore =
  (settings: Settings): Wrapper =>
  async ({ id, call }, next) => {
    const contexts = await listContexts(call);
    if (!named(contexts, id)) checkRoom(contexts, 1, settings);
    return next();
  };

/** What holds for contexts beyond what holds for every item. */
export const contextRules = (settings: Settings): TypeHandler["wrap"] => ({
  create: create(settings),
  update: exceptDefault("changed"),
  move: exceptDefault("moved", move(settings)),
  delete: exceptDefault("deleted"),
  publish: exceptDefault("published"),
  restore: restore(settings),
});
