// esbuild plugins that shorten the server's start. None of them changes what it does.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../scripts/lib/workspace.js";

const SDK = String.raw`@modelcontextprotocol[\\/]sdk[\\/]dist[\\/]esm[\\/]`;

/** An expression that esbuild may drop if nothing uses its value. */
const pure = (code) => `/* @__PURE__ */ (() => ${code})()`;

/** Leaves out the parts of the MCP SDK that every start would pay for, and Kiwi never uses. */
export const leanSdk = {
  name: "lean-sdk",
  setup(build) {
    // It checks answers to elicitation, which Kiwi does not ask for.
    build.onLoad({ filter: new RegExp(`${SDK}validation.ajv-provider\\.js$`) }, () => ({
      contents: "export class AjvJsonSchemaValidator {}",
    }));
    // The schemas of the whole protocol are built on import. Most are never used.
    build.onLoad({ filter: new RegExp(`${SDK}types\\.js$`) }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(
        /^((?:export )?const \w+Schema = )(.*?);$(?!\n[ })\]])/gms,
        `$1${pure("$2")};`,
      ),
    }));
  },
};

/** Importing one of Node's modules runs each of its getters, which load more. `require` does not. */
export const lazyBuiltins = {
  name: "lazy-builtins",
  setup(build) {
    build.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace: "builtin", sideEffects: false } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => {
      const loaded = `require("${path}")`;
      const names = Object.keys(process.getBuiltinModule(path));
      const lines = names.map(
        (name, at) => `const _${at} = ${pure(`${loaded}.${name}`)}; export { _${at} as ${name} };`,
      );
      return { contents: `export default ${pure(loaded)};${lines.join("")}` };
    });
  },
};

/**
 * Two changes to Kiwi's own modules. `z` is imported as a namespace, the only form from which
 * esbuild drops what is unused. And each of `lazyModules` imports `main`: all that a start needs is
 * then shared by the same chunks, and so ends up in one file.
 */
export const ownModules = (main, lazyModules) => ({
  name: "own-modules",
  setup(build) {
    build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8").replace(
        /^import \{([^}]*?)\bz,?\s*\} from ("zod"|"@kiwi\/core\/plugin");/m,
        `import {$1} from $2; import * as z from ${JSON.stringify(join(ROOT, "node_modules/zod/index.js"))};`,
      );
      const start = lazyModules.includes(path) ? `import ${JSON.stringify(main)};` : "";
      return { contents: start + source, loader: "ts" };
    });
  },
});

/** The modules that a build imports only on first use. */
export const lazyModulesOf = ({ inputs }) =>
  Object.values(inputs)
    .flatMap(({ imports }) => imports)
    .filter(({ kind, external }) => kind === "dynamic-import" && !external)
    .map(({ path }) => join(ROOT, path));
