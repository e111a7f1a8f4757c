import { messageOf, withoutUndefined } from "@kiwi/util";
import type { CallOptions, Kiwi, KiwiOptions } from "./contract/kiwi.js";
import { DEFAULT_LIMITS } from "./contract/limits.js";
import { JOB, toolSchemas } from "./contract/tools.js";
import { actionNames, HandlerRegistry } from "./library/handlers.js";
import { describeTools } from "./tools/describe.js";
import type { Method, Operations } from "./tools/operations.js";

/** Makes a Kiwi. Until its first call it touches no file, and loads only what `describe` needs. */
export function createKiwi(options: KiwiOptions): Kiwi {
  const handlers = new HandlerRegistry();
  handlers.add(options.handlers);
  const setupNotices = [...(options.notices ?? [])];
  for (const plugin of options.plugins ?? []) {
    try {
      handlers.add(plugin.handlers, plugin.name);
    } catch (error) {
      setupNotices.push(`The plugin ${plugin.name} is not in use: ${messageOf(error)}.`);
    }
  }
  const types = [...handlers.types, JOB];
  const limits = { ...DEFAULT_LIMITS, ...withoutUndefined(options.limits ?? {}) };
  const schemas = toolSchemas({ types, actions: actionNames(handlers), facets: handlers.facets() });

  let loading: Promise<Operations> | undefined;
  let closing: Promise<void> | undefined;
  const load = async (): Promise<Operations> => {
    const [{ Operations }, backEnds] = await Promise.all([
      import("./tools/operations.js"),
      options.onFirstCall?.(),
    ]);
    return new Operations({ ...options, ...backEnds }, { handlers, limits, schemas, setupNotices });
  };
  const operations = (): Promise<Operations> => (loading ??= load());
  const method =
    <T>(name: Method) =>
    async (input?: unknown, given?: CallOptions): Promise<T> =>
      (await operations()).call(name, input, given) as Promise<T>;

  return {
    search: method("search"),
    load: method("load"),
    execute: method("execute"),
    help: method("help"),
    describe: () => describeTools(handlers, schemas),
    types,
    limits,

    index: method("index"),
    install: method("install"),
    installFrom: method("installFrom"),
    outdated: method("outdated"),
    upgrade: method("upgrade"),
    diff: method("diff"),
    migrateEncoding: method("migrateEncoding"),
    activity: method("activity"),
    summarizeActivity: method("summarizeActivity"),
    forgetActivity: method("forgetActivity"),
    check: method("check"),
    overview: method("overview"),
    suggest: method("suggest"),
    inspect: method("inspect"),
    withCall: async (input, work, given) => (await operations()).withCall(input, work, given),
    close: () =>
      (closing ??= operations().then(
        (loaded) => loaded.close(),
        () => {},
      )),
  };
}
