import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { directive } from "@kiwi/directive";
import { knowledge } from "@kiwi/knowledge";
import { multiContext } from "@kiwi/multi-context";
import { script } from "@kiwi/script";
import { tool } from "@kiwi/tool";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import { packagesIn, ROOT, readManifest, sourcesIn } from "../scripts/lib/workspace.js";

const APP = "apps/mcp-server";

const modules = [...packagesIn("packages"), APP].flatMap((folder) =>
  sourcesIn(`${folder}/src`)
    .filter((path) => path.endsWith(".ts"))
    .map((path) => {
      const text = readFileSync(join(ROOT, path), "utf8");
      const imports = ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
      const code = text.replace(/^\s*(\/\/|\/?\*).*$/gm, "");
      return { folder, name: posix.basename(folder), path, text, code, imports };
    }),
);

type Module = (typeof modules)[number];

const importsWhere = (offends: (specifier: string, module: Module) => boolean) =>
  modules.flatMap((module) =>
    module.imports
      .filter((specifier) => offends(specifier, module))
      .map((specifier) => `${module.path} imports ${specifier}`),
  );

const PLUGIN = "@kiwi/core/plugin";
const BACK_END = [PLUGIN, "@kiwi/store"];

/** Beside `@kiwi/util`, which all may import. */
const MAY_IMPORT: Record<string, string[]> = {
  util: [],
  store: [],
  search: [],
  core: ["@kiwi/store", "@kiwi/search"],
  runner: BACK_END,
  extract: BACK_END,
  registry: [...BACK_END, "@kiwi/core/backend"],
  embeddings: BACK_END,
  trust: BACK_END,
  directive: [PLUGIN],
  knowledge: [PLUGIN],
  script: [PLUGIN, "@kiwi/runner"],
  tool: [PLUGIN, "@kiwi/runner"],
  "multi-context": [PLUGIN, "@kiwi/extract"],
};

/** Each may import only those before it. The last stands for the files directly in `src`. */
const CORE_ORDER = [
  ...["contract", "formats", "library", "writing", "sharing", "actions", "tools"],
  ".",
];

it("sees the imports that it judges", () => {
  expect(importsWhere((specifier) => specifier === "@kiwi/directive")).toContain(
    `${APP}/src/compose.ts imports @kiwi/directive`,
  );
});

it("lets each package import only the Kiwi packages below it", () => {
  const allowed = (name: string) => ["@kiwi/util", ...MAY_IMPORT[name]];

  expect(
    importsWhere(
      (specifier, { folder, name }) =>
        folder !== APP && specifier.startsWith("@kiwi/") && !allowed(name).includes(specifier),
    ),
  ).toEqual([]);
});

it("lets each of the core's folders import only those before it", () => {
  const rankOf = (path: string) => {
    const [folder, below] = posix.relative("packages/core/src", path).split("/");
    const rank = CORE_ORDER.indexOf(below && folder !== "testing" ? folder : ".");
    expect(rank, `${path} is in a folder that has a place in the order`).not.toBe(-1);
    return rank;
  };

  expect(
    importsWhere(
      (specifier, { name, path }) =>
        name === "core" &&
        specifier.startsWith(".") &&
        rankOf(posix.join(path, "..", specifier)) > rankOf(path),
    ),
  ).toEqual([]);
});

it("lets no module reach into another package by a path", () => {
  expect(
    importsWhere(
      (specifier, { folder, path }) =>
        specifier.startsWith(".") && !posix.join(path, "..", specifier).startsWith(`${folder}/`),
    ),
  ).toEqual([]);
});

it("finds every import declared by its package", () => {
  const isDeclared = (specifier: string, { folder }: Module) => {
    const { dependencies, peerDependencies, optionalDependencies, devDependencies } =
      readManifest(folder);
    // What a package bundles is among its devDependencies.
    const declared = {
      ...dependencies,
      ...peerDependencies,
      ...optionalDependencies,
      ...devDependencies,
    };
    return Object.keys(declared).some((known) => `${specifier}/`.startsWith(`${known}/`));
  };

  expect(
    importsWhere(
      (specifier, module) => !/^(\.|node:)/.test(specifier) && !isDeclared(specifier, module),
    ),
  ).toEqual([]);
});

it("keeps the MCP server in one folder of the app, and the MCP client in one of the tool package", () => {
  const isInPlace = (specifier: string, { path }: Module) =>
    path.startsWith(
      specifier.startsWith("@modelcontextprotocol/client")
        ? "packages/tool/src/mcp/"
        : `${APP}/src/mcp/`,
    );

  expect(
    importsWhere(
      (specifier, module) =>
        specifier.startsWith("@modelcontextprotocol/") && !isInPlace(specifier, module),
    ),
  ).toEqual([]);
});

it("lets only its own command load the web page's server, and that on demand", () => {
  const isOutside = ({ path }: Module) => !path.startsWith(`${APP}/src/ui/`);
  const command = modules.find(({ path }) => path === `${APP}/src/cli/commands/ui.ts`);

  expect(
    importsWhere((specifier, module) => /\/ui\//.test(specifier) && isOutside(module)),
  ).toEqual([`${command?.path} imports ../../ui/serve-ui.js`]);
  expect(command?.code).not.toMatch(/from "[^"]*\/ui\//);
});

describe("the types' names and keys", () => {
  const handlers = [directive(), script(), knowledge(), multiContext(), tool()].flat();
  const types = handlers.map(({ type }) => type);
  const names = [...types, ...handlers.map(({ files }) => files.folder)];
  const keys = [
    ...handlers.flatMap(({ idKey, facets = [] }) =>
      [idKey ?? [], facets.map(({ key }) => key)].flat(),
    ),
    ...[
      "tool_id",
      "executor_id",
      "tech_stack",
      "subcategory",
      "quality_score",
      "source_file",
      "used_by",
    ],
  ];
  const key = new RegExp(`\\b(${keys.join("|")})\\b`);
  const name = new RegExp(`^(${names.join("|")})($|[:/])`);
  // `help` has an argument of this name, which is no type.
  const isTypeProperty = (text: string) => types.includes(text) && text !== "context";

  function mentionsIn(text: string) {
    const found: string[] = [];
    const visit = (node: ts.Node) => {
      if (ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node)) {
        const words = ts.isRegularExpressionLiteral(node) ? node.text.split(/\W+/) : [node.text];
        if (words.some((word) => name.test(word) || key.test(word))) found.push(node.text);
      } else if (ts.isIdentifier(node)) {
        const isProperty =
          (ts.isPropertyAssignment(node.parent) || ts.isPropertyAccessExpression(node.parent)) &&
          node.parent.name === node;
        if (key.test(node.text) || (isProperty && isTypeProperty(node.text))) found.push(node.text);
      }
      ts.forEachChild(node, visit);
    };
    visit(ts.createSourceFile("module.ts", text, ts.ScriptTarget.Latest, true));
    return found;
  }

  it.each([
    'if (type === "script") run();',
    'switch (type) { case "tool": }',
    '["knowledge", "other"].includes(type);',
    "const rank = { document: 1 };",
    "/^(directive|other)$/.test(type);",
    "key.startsWith(`knowledge:`);",
    'join(root, "scripts");',
    "metadata.zettel_id;",
    'new Set(["title", "entry_type"]);',
  ])("are seen in %s", (code) => expect(mentionsIn(code)).toHaveLength(1));

  it("stay out of the core, the store and the index", () => {
    expect(
      modules
        .filter(({ name }) => ["core", "store", "search"].includes(name))
        // The conformance suites need samples.
        .filter(({ path }) => !path.includes("/testing/"))
        .flatMap(({ path, text }) => mentionsIn(text).map((mention) => `${path}: ${mention}`)),
    ).toEqual([]);
  });
});

it("reads the environment only in the app", () => {
  const reads = ({ folder, code }: Module) => folder !== APP && /\bprocess\.env\b/.test(code);

  expect(modules.filter(reads).map(({ path }) => path)).toEqual([]);
});
