import { dirname, join } from "node:path";
import {
  type Call,
  defineAction,
  defineHandler,
  type Input,
  type Item,
  isKiwiError,
  KiwiError,
  type TypeHandler,
  toList,
  type Wrapper,
} from "@kiwi/core/plugin";
import {
  type Controls,
  createRunner,
  type PythonModule,
  pythonFormat,
  type Runner,
  type RunnerOptions,
  readControls,
  runEffect,
} from "@kiwi/runner";
import * as z from "zod";
import { GUIDE } from "./guide.js";

export interface ScriptOptions extends RunnerOptions {
  /** One to share with other handlers, in place of `env`. Whoever made it closes it. */
  runner?: Runner;
}

/** The item, of another type, whose file is to run. Only a handler can pass one. */
const owner = z.custom<Item>();

/** Code in another language is a syntax error to Python, and no line of it needs fixing. */
const pointToTools: Wrapper = (_request, next) =>
  next().catch((error) => {
    if (!isKiwiError(error) || !error.message.includes("Syntax error on line")) throw error;
    const { code, message, details } = error;
    const hint = `${error.hint} A script is Python: save other code with the type "tool".`;
    throw new KiwiError({ code, message, hint, details });
  });

export function script(options: ScriptOptions = {}): TypeHandler {
  const runner = options.runner ?? createRunner(options);
  const needsOf = ({ path, space, metadata, data }: Item<PythonModule>, call: Call) =>
    runner.needs(call, {
      space,
      role: "script",
      paths: [path],
      depends: metadata.depends,
      packages: data.dependencies,
    });

  return defineHandler<PythonModule>({
    type: "script",
    summary: "Python that runs in a process of its own, with the packages that it declares.",
    usage:
      "Python only, so save other code as a tool; run takes its inputs, _dry_run, _timeout. To chain items in one call: import kiwi; kiwi.run(type, id, **inputs)",
    guide: GUIDE,
    files: {
      folder: "scripts",
      extensions: [".py"],
      ignore: ["lib", "__init__.py", "__pycache__", "site-packages", "node_modules"],
      modules: { extension: ".py", folders: ["scripts"] },
    },
    metadataKeys: ["env", "timeout"],
    format: pythonFormat("script", runner),
    wrap: { create: pointToTools },
    actions: {
      run: defineAction<PythonModule, Record<string, unknown>>({
        summary:
          "Run it with its inputs as parameters, or with _dry_run only check that it could. Its code can call kiwi.run: see help on script.",
        effect: runEffect,
        runs: ({ item, parameters }) => runEffect(parameters, item.inputs) === "run",
        takesInputs: true,
        parameters: z.looseObject({}),
        async perform({ item, parameters, call }) {
          const { path, space, text, data: module } = item;
          const controls = readControls(call, parameters, item.inputs);
          const needs = toList(module.constants.__env__);
          const rights = await call.rights(item);
          const environment = runner.environment(call, { rights, space, needs, text });
          return runner.runPython(call, {
            item,
            path,
            space,
            module,
            controls,
            environment,
            role: "script",
          });
        },
      }),
      run_file: defineAction({
        summary: "Run a file of another item, such as a skill's script.",
        target: "none",
        internal: true,
        // Whether `dry_run` is Kiwi's shows only once the file has been read.
        effect: ({ parameters }) => runEffect({ ...(parameters as object), dry_run: false }),
        takesInputs: true,
        parameters: z.object({
          owner,
          path: z.string(),
          args: z.unknown().optional(),
          parameters: z.looseObject({}).optional(),
          variables: z.record(z.string(), z.string()).optional(),
        }),
        async perform({ parameters: { owner, path, args, parameters, variables }, call }) {
          const controls = (own: Input[]): Controls => {
            const inputs = [...own, ...(owner.inputs ?? [])].filter(({ name }) => name !== "_args");
            return readControls(call, { ...parameters, _args: args ?? [] }, inputs);
          };
          const rights = await call.rights(owner);
          const wants = toList(owner.metadata.env);
          const { type, id, space, files = [] } = owner;
          const bundle = { type, id, folder: dirname(owner.path), files };
          return runner.runFile(call, {
            item: owner,
            path,
            space,
            controls,
            rights,
            wants,
            bundle,
            variables,
          });
        },
      }),
      uses_of_files: defineAction({
        summary: "Say what the files of another item use when they run.",
        target: "none",
        internal: true,
        effect: "read",
        parameters: z.object({ owner }),
        perform({
          parameters: {
            owner: { path, space, metadata, files = [] },
          },
          call,
        }) {
          const paths = files.map((file) => join(dirname(path), file));
          return runner.uses(call, {
            space,
            role: "script",
            paths,
            bundle: { folder: dirname(path) },
            variables: toList(metadata.env),
          });
        },
      }),
      obstacles_of_files: defineAction({
        summary: "Say what the files of another item need from outside its folder.",
        target: "none",
        internal: true,
        effect: "read",
        parameters: z.object({ owner }),
        perform({ parameters: { owner }, call }) {
          const { space, metadata, files = [] } = owner;
          const bundle = { folder: dirname(owner.path) };
          const paths = files.map((file) => join(bundle.folder, file));
          return runner.needs(call, {
            space,
            role: "script",
            paths,
            bundle,
            depends: metadata.depends,
          });
        },
      }),
    },
    uses: ({ path, space }, call) => runner.uses(call, { space, role: "script", paths: [path] }),
    companions: async (item, call) => (await needsOf(item, call)).companions,
    obstacles: async (item, call) => (await needsOf(item, call)).obstacles,
    async problems(item, call) {
      if (!item.text.includes("lib.")) return [];
      return (await import("./problems.js")).missingModules(item, call);
    },
    close: options.runner ? undefined : runner.close,
  });
}
