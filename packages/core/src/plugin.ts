export type { Embedder } from "@kiwi/search";
export { decodeText, makePrivateFolder, withLock, writeAtomic } from "@kiwi/store";
export { z } from "zod";
export { checkArguments } from "./contract/arguments.js";
export type {
  Call,
  Caller,
  Change,
  FindOptions,
  Limits,
  ListOptions,
  NestedCalls,
  Progress,
  Terms,
} from "./contract/call.js";
export type { ErrorCode, KiwiErrorOptions } from "./contract/errors.js";
export { isKiwiError, KiwiError, toKiwiError } from "./contract/errors.js";
export { listFiles } from "./contract/file-list.js";
export type * from "./contract/follow.js";
export type { Draft, Edit, Format, Parsed, SourceFile } from "./contract/format.js";
export type { Guard, Permit, Rights, Standing, Subject, Uses } from "./contract/guard.js";
export type {
  Action,
  Companion,
  Facet,
  FileLayout,
  Obstacle,
  OpenWork,
  TypeHandler,
  Wrapper,
} from "./contract/handler.js";
export { defineAction, defineHandler } from "./contract/handler.js";
export { coerceInput, inputsFromSchema, inputType } from "./contract/inputs.js";
export type * from "./contract/item.js";
export { didYouMean, nearest } from "./contract/nearest.js";
export type { Problem } from "./contract/problem.js";
export { publishParameters } from "./contract/publish.js";
export type * from "./contract/registry.js";
export type * from "./contract/source.js";
export { toList, toText } from "./contract/values.js";
export { refuseConflictMarkers } from "./formats/conflict-markers.js";
export * from "./formats/index.js";
