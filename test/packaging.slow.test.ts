// Installs Kiwi as its users do, outside the checkout, from a copy of the files that git knows.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { LIBRARY } from "../apps/mcp-server/test/helpers/library.js";
import {
  connect,
  KIWI,
  ROOT,
  runProcess,
  sandbox,
  writeFiles,
} from "../apps/mcp-server/test/helpers/sandbox.js";
import { packagesIn, readManifest } from "../scripts/lib/workspace.js";

vi.setConfig({ testTimeout: 900_000, hookTimeout: 900_000 });

const INSPECTOR = "@modelcontextprotocol/inspector@2.12.0";
const NODE_24 =
  Number.parseInt(process.versions.node, 10) >= 24 ? process.execPath : process.env.NODE_24;
const lacksNode24 = !NODE_24 && !process.env.CI;
if (lacksNode24) console.warn("Skipping the tests on Node 24: set NODE_24 to its path.");

const work = sandbox({ shared: true });
const clone = join(work.root, "a clone");
// What npm tells the test run would steer the npm that the tests start.
const inherited = Object.entries(work.env).filter(
  ([name]) => !/^npm_(?!config_(registry|cache|userconfig)$)/.test(name),
);

const environment = (node = process.execPath) => ({
  ...Object.fromEntries(inherited),
  PATH: `${dirname(node)}${delimiter}${process.env.PATH}`,
  // A lookup in the scope, which is not ours, fails the install.
  "npm_config_@kiwi:registry": pathToFileURL(join(work.root, "no-registry")).href,
});

async function run(cwd: string, [command, ...args]: string[], node?: string) {
  const { status, stdout, stderr } = await runProcess(command, args, {
    cwd,
    env: environment(node),
  });
  expect(status, `${command} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

function emptyFolder(name: string) {
  writeFiles(join(work.root, name), { "package.json": '{"private": true, "type": "module"}' });
  return join(work.root, name);
}

const install = (folder: string, specs: string[], node?: string) =>
  run(folder, ["npm", "install", "--no-audit", "--no-fund", ...specs], node);

async function expectMainJob(bin: string, node?: string) {
  const box = sandbox({
    project: {
      ...LIBRARY,
      "tools/greet.sh": "# executor_id: bash_runtime\necho '{\"hello\": true}'\n",
    },
  });
  writeFiles(box.root, { "manual.html": "<h1>Pumps</h1><p>Prime the bilge pump first.</p>" });
  cpSync(join(ROOT, "examples/checklist-plugin"), join(box.root, "plugin"), { recursive: true });
  const env = { ...box.env, PATH: environment(node).PATH };
  const server = await connect(
    join(bin, "kiwi-mcp"),
    ["--project", box.project, "--plugin", "./plugin"],
    { cwd: box.root, env },
  );
  onTestFinished(() => server.client.close());
  const act = (action: string, type: string, id: string, parameters = {}) =>
    server.execute({ action, type, id, parameters });

  expect((await server.search({ query: "water" })).results).toMatchObject([{ id: "tides" }]);
  expect((await act("run", "directive", "moor", { boat: "Tern" })).content).toContain(
    "Tie Tern up",
  );
  expect((await act("run", "script", "bed_area", { length: 3 })).result).toEqual({ area: 3 });
  expect((await act("run", "tool", "greet")).result).toEqual({ hello: true });
  await act("create", "knowledge", "saved", { content: "Kept." });
  expect(await act("publish", "knowledge", "saved")).toMatchObject({ version: "1.0.0" });
  await act("create", "document", "manual", { path: join(box.root, "manual.html") });
  expect((await server.search({ query: "bilge" })).results).toMatchObject([{ type: "document" }]);
  await act("create", "checklist", "launch", { content: "- [ ] Fuel" });
  expect(await run(box.root, [join(bin, "kiwi"), "registry", "sql"], node)).toMatch(
    /create table/i,
  );
  expect(await run(box.root, [join(bin, "kiwi"), "--version"], node)).toBe(
    `${readManifest().version}\n`,
  );
  return { box, env };
}

beforeAll(async () => {
  const files = (
    await run(ROOT, ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"])
  ).split("\0");
  for (const file of files)
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(clone, file));
  const git = [
    "git",
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.com",
    "-c",
    "commit.gpgsign=false",
  ];
  for (const args of [
    ["init", "-q"],
    ["add", "-A"],
    ["commit", "-qm", "Everything"],
  ])
    await run(clone, [...git, ...args]);
});
afterAll(work.close);

describe("a fresh clone", () => {
  it("serves two clients that start it at once, with nothing but the protocol on standard output", async () => {
    const input = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}\n';
    const start = () =>
      runProcess("npm", ["--silent", "--prefix", clone, "start"], {
        cwd: work.root,
        env: environment(),
        input,
      });

    const starts = await Promise.all([start(), start()]);
    const built = statSync(join(clone, "apps/mcp-server/dist/main.js")).mtimeMs;

    for (const { stdout, stderr } of starts)
      expect(JSON.parse(stdout).result.tools, stderr).toHaveLength(4);
    expect(await start()).toMatchObject({ status: 0, stderr: "" });
    expect(statSync(join(clone, "apps/mcp-server/dist/main.js")).mtimeMs).toBe(built);
  });

  it("runs the demo, and stays clean", async () => {
    expect(await run(clone, ["npm", "run", "demo"])).toMatch(
      /cut_release.*Release billing.*"2\.5\.0".*created.*published 1\.0\.0/s,
    );
    expect(await run(clone, ["git", "status", "--porcelain"])).toBe("");
  });
});

describe("the tarball", () => {
  const tarball = join(work.root, `kiwi-mcp-${readManifest().version}.tgz`);
  beforeAll(() => run(clone, ["npm", "pack", "--pack-destination", work.root]).then(() => {}));

  it("installs without running a script, does the main job and searches by meaning", async () => {
    const folder = emptyFolder("from-tarball");
    await install(folder, ["--ignore-scripts", tarball]);

    const { box, env } = await expectMainJob(join(folder, "node_modules/.bin"));

    const kiwi = (...args: string[]) =>
      runProcess(join(folder, "node_modules/.bin/kiwi"), [...args, "--json"], {
        cwd: box.project,
        env: { ...env, KIWI_EMBEDDINGS: "" },
      });
    expect(await kiwi("index")).toMatchObject({ status: 0 });
    const server = await connect(
      join(folder, "node_modules/.bin/kiwi-mcp"),
      ["--project", box.project],
      { env: { ...env, KIWI_EMBEDDINGS: "" } },
    );
    onTestFinished(() => server.client.close());
    await expect
      .poll(async () => (await server.search({ query: "when is the sea highest" })).ranking, {
        timeout: 60_000,
      })
      .toBe("hybrid");
  });

  it.skipIf(lacksNode24)("installs globally on Node 24, and does the main job", async () => {
    const prefix = join(work.root, "global");
    mkdirSync(prefix);
    await install(work.root, ["--global", "--prefix", prefix, tarball], NODE_24);

    await expectMainJob(join(prefix, "bin"), NODE_24);
  });
});

it("installs from a git URL, and does the main job", async () => {
  const bare = join(work.root, "kiwi.git");
  await run(work.root, ["git", "clone", "-q", "--bare", clone, bare]);
  const prefix = join(work.root, "from-git");
  mkdirSync(prefix);

  await install(work.root, [
    "--global",
    "--install-links",
    "--prefix",
    prefix,
    `git+${pathToFileURL(bare)}`,
  ]);

  await expectMainJob(join(prefix, "bin"));
});

describe("the packed packages", () => {
  const packed = join(work.root, "packed");
  const tarballOf = (name: string) => join(packed, `kiwi-${name}-${readManifest().version}.tgz`);
  // From the checkout, which is built already.
  beforeAll(() => run(ROOT, ["npm", "run", "pack", "--", packed]).then(() => {}));

  it.each(packagesIn("packages"))(
    "%s has a README and passes publint and are-the-types-wrong",
    async (folder) => {
      const tarball = tarballOf(folder.replace("packages/", ""));
      const bin = join(ROOT, "node_modules/.bin");

      expect(await run(ROOT, ["tar", "-tzf", tarball])).toMatch(/^package\/README\.md$/m);
      await run(ROOT, [join(bin, "publint"), "run", "--strict", tarball]);
      await run(ROOT, [
        join(bin, "attw"),
        "--profile",
        "esm-only",
        "--no-definitely-typed",
        tarball,
      ]);
    },
  );

  it("run the example agent and plugin outside the workspace, from core and knowledge alone", async () => {
    const folder = emptyFolder("agent");
    await install(folder, [tarballOf("core"), tarballOf("knowledge")]);
    cpSync(join(ROOT, "examples/notes-agent/agent.js"), join(folder, "agent.js"));
    cpSync(join(ROOT, "examples/checklist-plugin"), join(folder, "plugin"), { recursive: true });
    writeFiles(folder, {
      "conform.js": `import { handlerConformance } from "@kiwi/core/testing";
        import checklist from "./plugin/index.js";
        const cases = handlerConformance({ handlers: () => checklist, sample: { content: "- [ ] Fuel" }, word: "fuel" });
        for (const { name, run } of cases) await run().then(() => console.log("passed", name));`,
    });

    expect(readdirSync(join(folder, "node_modules/@kiwi"))).toEqual(["core", "knowledge"]);
    expect(
      await run(folder, [
        "node",
        "agent.js",
        "memory",
        "Gulls nest in May.",
        "When do gulls nest?",
      ]),
    ).toContain("in May. (from");
    expect(await run(folder, ["node", "conform.js"])).toContain("passed");
  });

  it("can all be imported, and type-check with their own declarations", async () => {
    const folder = emptyFolder("all");
    const specifiers = packagesIn("packages").flatMap((each) => {
      const { name, exports } = readManifest(each);
      return Object.keys(exports).map((path) => name + path.slice(1));
    });
    const program = specifiers
      .map((specifier, at) => `export * as package${at} from "${specifier}";`)
      .join("\n");
    writeFiles(folder, { "all.js": program, "typed.ts": program });
    await install(folder, [
      ...readdirSync(packed).map((name) => join(packed, name)),
      "@types/node@20",
    ]);

    await run(folder, ["node", "all.js"]);
    await run(folder, [
      join(ROOT, "node_modules/.bin/tsc"),
      "--noEmit",
      "--strict",
      "--target",
      "es2023",
      "--module",
      "nodenext",
      "typed.ts",
    ]);
    expect(readFileSync(join(folder, "package-lock.json"), "utf8")).not.toMatch(
      /https?:[^"]*@kiwi/,
    );
  });
});

it.skipIf(lacksNode24)(
  "the MCP Inspector's command line lists and calls the four tools",
  async () => {
    const folder = emptyFolder("inspector");
    await install(folder, ["--ignore-scripts", INSPECTOR], NODE_24);
    const box = sandbox({ ownHome: true, project: LIBRARY });
    const { KIWI_USER_PATH, KIWI_CACHE_PATH, KIWI_EMBEDDINGS } = box.env;
    const kiwi = {
      command: process.execPath,
      args: [KIWI, "serve", "--project", box.project],
      env: { KIWI_USER_PATH, KIWI_CACHE_PATH, KIWI_EMBEDDINGS },
    };
    writeFiles(folder, { "mcp.json": JSON.stringify({ mcpServers: { kiwi } }) });
    const inspect = async (...args: string[]) => {
      const { stdout, stderr, status } = await runProcess(
        join(folder, "node_modules/.bin/mcp-inspector"),
        ["--cli", "--config", "mcp.json", "--server", "kiwi", "--method", ...args],
        { cwd: folder, env: { ...box.env, PATH: environment(NODE_24).PATH } },
      );
      expect(status, stderr).toBe(0);
      return JSON.parse(stdout);
    };
    const call = async (name: string, ...args: string[]) =>
      (
        await inspect(
          "tools/call",
          "--tool-name",
          name,
          ...args.flatMap((arg) => ["--tool-arg", arg]),
        )
      ).content[0].text;

    expect((await inspect("tools/list")).tools).toHaveLength(4);
    expect(await call("search", "query=water")).toContain('"id":"tides"');
    expect(await call("load", "type=knowledge", "id=tides")).toContain("High water");
    expect(
      await call("execute", "action=run", "type=script", "id=bed_area", 'parameters={"length":2}'),
    ).toContain('"area":2');
    expect(await call("help", "query=search")).toContain('"help":');
  },
);
