import { isRecord, messageOf } from "@kiwi/util";
import { KiwiError } from "../contract/errors.js";
import {
  type Action,
  CONTRACT_VERSION,
  type Facet,
  type TypeHandler,
} from "../contract/handler.js";
import type { Reply } from "../contract/item.js";
import { didYouMean } from "../contract/nearest.js";
import { JOB, JOB_ACTIONS } from "../contract/tools.js";
import { quoted } from "../contract/values.js";
import { handlerShape, NAME } from "./handler-shape.js";
import { shielded } from "./shielded-plugin.js";

const COMMON_ACTIONS = [
  "create",
  "update",
  "move",
  "delete",
  "history",
  "restore",
  "publish",
] as const;

const RESERVED = new Set([JOB, "all", "registry"]);

const foldersOf = ({ files }: TypeHandler): string[] =>
  files.bundles ? [files.folder, files.bundles.folder] : [files.folder];

function problemWith(candidate: unknown): string | undefined {
  if (!isRecord(candidate) || !("type" in candidate)) return "it is not a handler";
  const { contract, type } = candidate as unknown as TypeHandler;
  if (contract === undefined) return "it names no contract: make it with defineHandler";
  if (contract !== CONTRACT_VERSION) {
    return `it was written for handler contract ${contract}, and this Kiwi has ${CONTRACT_VERSION}`;
  }
  if (typeof type !== "string" || !NAME.test(type) || RESERVED.has(type)) {
    return `${quoted(type)} cannot be a type's name`;
  }
  const problem =
    handlerShape(candidate, "") ?? misplacedAction(candidate as unknown as TypeHandler);
  return problem && `in the type "${type}", ${problem}`;
}

function misplacedAction({ actions = {}, wrap = {} }: TypeHandler): string | undefined {
  const isCommon = (name: string): boolean => COMMON_ACTIONS.some((common) => common === name);
  const common = Object.keys(actions).find(isCommon);
  if (common) return `"actions.${common}" is common to all types, and can only be wrapped`;
  const own = Object.keys(wrap).find((name) => !isCommon(name));
  return own && `"wrap.${own}" is not one of ${COMMON_ACTIONS.join(", ")}`;
}

/** Every call asks a facet about every type, so one that throws would fail them all. */
function failingFacet({ type, facets = [] }: TypeHandler, types: string[]): string | undefined {
  for (const [at, facet] of facets.entries()) {
    try {
      for (const each of types) facet.appliesTo?.(each);
    } catch (error) {
      return `in the type "${type}", "facets[${at}].appliesTo" throws: ${messageOf(error)}`;
    }
  }
  return undefined;
}

function clashOf(handler: TypeHandler, others: TypeHandler[]): string | undefined {
  for (const other of others) {
    if (other.type === handler.type) return `the type "${handler.type}" exists already`;
    const folder = foldersOf(handler).find((name) => foldersOf(other).includes(name));
    if (folder || RESERVED.has(handler.files.folder)) {
      return `the folder "${folder ?? handler.files.folder}" is taken`;
    }
  }
  return undefined;
}

/** The types that one Kiwi knows. */
export class HandlerRegistry {
  readonly all: TypeHandler[] = [];

  /** Adds all of the handlers or, if one is faulty, throws and adds none. */
  add(candidates: unknown, plugin?: string): void {
    const added: TypeHandler[] = [];
    for (const candidate of [candidates].flat(2)) {
      const handler = candidate as TypeHandler;
      const problem =
        problemWith(candidate) ??
        clashOf(handler, [...this.all, ...added]) ??
        failingFacet(handler, [...this.types, handler.type]);
      if (problem) {
        const hint = "Mend the handler, or leave it out.";
        throw new KiwiError({ code: "invalid_argument", message: problem, hint });
      }
      added.push(plugin ? shielded(handler, plugin) : handler);
    }
    this.all.push(...added);
  }

  get types(): string[] {
    return this.all.map((handler) => handler.type);
  }

  find(type: string): TypeHandler | undefined {
    return this.all.find((handler) => handler.type === type);
  }

  get(type: string): TypeHandler {
    const handler = this.find(type);
    if (handler) return handler;
    const names = [...this.types, JOB];
    throw new KiwiError({
      code: "invalid_argument",
      message: `There is no type ${quoted(type)}.`,
      hint: `${didYouMean(type, names)}The types are: ${names.join(", ")}.`,
    });
  }

  /** Every facet, or those that items of one type have. */
  facets(type?: string): Facet[] {
    return this.all.flatMap(({ type: owner, facets = [] }) =>
      facets.filter((facet) => !type || (facet.appliesTo?.(type) ?? type === owner)),
    );
  }
}

/** The fields with which every reply names an item. */
export const identityOf = ({ type, idKey }: TypeHandler, id: string): Reply =>
  idKey ? { id, name: id, [idKey]: id, type } : { id, name: id, type };

/** The actions of a handler that callers may ask for. */
export const ownActions = (handler: TypeHandler): [string, Action<unknown>][] =>
  Object.entries(handler.actions ?? {}).filter(
    ([, action]) => !("internal" in action && action.internal),
  );

/** Whether the action is `run`, or asks to be treated as that is. */
export const isLikeRun = (name: string, action?: Action<unknown>): boolean =>
  name === "run" || (action?.target !== "none" && action?.likeRun === true);

export const actionNames = (handlers: HandlerRegistry): string[] => [
  ...new Set([
    ...handlers.all.flatMap((handler) => ownActions(handler).map(([name]) => name)),
    ...COMMON_ACTIONS,
    ...Object.keys(JOB_ACTIONS),
  ]),
];
