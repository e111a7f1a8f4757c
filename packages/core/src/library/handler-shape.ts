import { isAbsolute } from "node:path";
import {
  flag,
  is,
  listOf,
  matching,
  method,
  number,
  object,
  optional,
  recordOf,
  type Shape,
  text,
} from "./shapes.js";

export const NAME = /^[a-z][a-z0-9_-]{0,39}$/;

const EFFECTS: unknown[] = ["read", "write", "run"];

const folder = matching("the plain name of a folder, in lower case", NAME);
const extensionList = listOf(matching('an extension with its dot, such as ".md"', /^\.[^/\\]+$/));
const notEmpty = is("a list of one or more", (value) => (value as unknown[]).length > 0);
const extensions: Shape = (value, path) => extensionList(value, path) ?? notEmpty(value, path);

const files = object({
  folder,
  extensions,
  ignore: optional(listOf(text)),
  beside: optional(listOf(text)),
  bundles: optional(object({ entry: text, folder, beside: optional(listOf(text)) })),
  modules: optional(object({ extension: text, folders: listOf(folder) })),
  builtin: optional(
    is("an absolute path", (value) => typeof value === "string" && isAbsolute(value)),
  ),
  builtinFirst: optional(flag),
});

const format = object({
  parse: method,
  create: method,
  edit: method,
  check: optional(method),
  encodingOf: optional(method),
  withoutLinks: optional(method),
  revision: optional(number),
});

const action = object({
  perform: method,
  parameters: is("a zod schema", (value) => typeof Object(value).safeParse === "function"),
  summary: optional(text),
  // An action that is not known to write or run would get past read-only serving and the guards.
  effect: is(
    '"read", "write", "run" or a function',
    (value) => typeof value === "function" || EFFECTS.includes(value),
  ),
  example: optional(object({})),
  target: optional(matching('"item" or "none"', /^(?:item|none)$/)),
  takesInputs: optional(flag),
  likeRun: optional(flag),
  runs: optional(method),
  fromRegistry: optional(flag),
  internal: optional(flag),
});

const facet = object({
  key: text,
  argument: optional(
    object({
      // A client refuses the whole list of tools for one argument with another name.
      name: matching("a name of letters, digits, _ and -", /^[\w.-]{1,64}$/),
      description: optional(text),
    }),
  ),
  appliesTo: optional(method),
  many: optional(flag),
  fallback: optional(text),
  hidden: optional(flag),
  check: optional(method),
});

export const handlerShape = object({
  summary: optional(text),
  usage: optional(text),
  overviewLabel: optional(text),
  openWork: optional(method),
  guide: optional(text),
  files,
  format,
  actions: optional(recordOf(action)),
  wrap: optional(recordOf(optional(method))),
  wrapParameters: optional(listOf(text)),
  metadataKeys: optional(listOf(text)),
  facets: optional(listOf(facet)),
  idKey: optional(text),
  details: optional(method),
  outsideLinks: optional(method),
  supersededOutside: optional(method),
  companions: optional(method),
  obstacles: optional(method),
  discover: optional(method),
  uses: optional(method),
  problems: optional(method),
  remoteProblems: optional(method),
  onMove: optional(method),
  onDelete: optional(method),
  follow: optional(method),
  close: optional(method),
});
