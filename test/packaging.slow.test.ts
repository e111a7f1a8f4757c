// Installs Kiwi as its users do, outside the checkout, from a copy of the files that git knows.
import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { lacksChromium } from "../apps/mcp-server/test/helpers/browser.js";
import { LIBRARY } from "../apps/mcp-server/test/helpers/library.js";
import {
  connect,
  KIWI,
  ROOT,
  runProcess,
  sandbox,
  writeFiles,
} from "../apps/mcp-server/test/helpers/sandbox.js";
import { serveUi } from "../apps/mcp-server/test/helpers/ui.js";
import { fixture, fixtureBytes } from "../packages/extract/test/files.js";
import { launchChromium } from "../scripts/lib/browser.js";
import { publicPackages, readManifest, sourcesIn } from "../scripts/lib/workspace.js";
import { runBlocks } from "./helpers/doc-blocks.js";

vi.setConfig({ testTimeout: 900_000, hookTimeout: 900_000 });

const INSPECTOR = "@modelcontextprotocol/inspector@2.12.0";
const NODE_24 =
  Number.parseInt(process.versions.node, 10) >= 24 ? process.execPath : process.env.NODE_24;
const lacksNode24 = !NODE_24 && !process.env.CI;
if (lacksNode24) console.warn("Skipping the tests on Node 24: set NODE_24 to its path.");

const work = sandbox({ shared: true });
const clone = join(work.root, "a clone");
/** Where `npm install --global` puts Kiwi. */
const prefix = join(work.root, "global");
// What npm tells the test run would steer the npm that the tests start.
const inherited = Object.entries(work.env).filter(
  ([name]) => !/^npm_(?!config_(registry|cache|userconfig)$)/.test(name),
);

const environment = (node = process.execPath) => ({
  ...Object.fromEntries(inherited),
  PATH: `${dirname(node)}${delimiter}${process.env.PATH}`,
  npm_config_prefix: prefix,
  npm_config_audit: "false",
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
  run(folder, ["npm", "install", ...specs], node);

const inClone = (script: string, node?: string) => run(clone, ["bash", "-e", "-c", script], node);

const typeCheck = (cwd: string, ...args: string[]) =>
  runProcess(join(ROOT, "node_modules/.bin/tsc"), ["--noEmit", ...args], { cwd });

async function expectMainJob(bin: string, node?: string) {
  const box = sandbox({
    project: {
      ...LIBRARY,
      "tools/greet.sh": "# executor_id: bash_runtime\necho '{\"hello\": true}'\n",
    },
  });
  writeFiles(box.root, { "manual.html": "<h1>Pumps</h1><p>Prime the bilge pump first.</p>" });
  writeFileSync(join(box.root, "order.doc"), fixtureBytes("order.doc"));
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
  // Its reader is native, and so is installed beside the bundle.
  await act("create", "document", "order", { path: join(box.root, "order.doc") });
  expect((await server.search({ query: "spores" })).results).toMatchObject([{ id: "order" }]);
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
    const built = statSync(join(clone, "apps/mcp-server/dist/main.cjs")).mtimeMs;

    for (const { stdout, stderr } of starts)
      expect(JSON.parse(stdout).result.tools, stderr).toHaveLength(4);
    expect(await start()).toMatchObject({ status: 0, stderr: "" });
    expect(statSync(join(clone, "apps/mcp-server/dist/main.cjs")).mtimeMs).toBe(built);
  });

  it("goes on serving while it is rebuilt", async () => {
    const box = sandbox({ project: LIBRARY });
    const bin = join(clone, "apps/mcp-server/bin/kiwi-mcp.js");
    const server = await connect(process.execPath, [bin, "--project", box.project], box);
    onTestFinished(() => server.client.close());
    onTestFinished(() => inClone("git checkout -q .").then(() => {}));
    const main = () => readFileSync(join(clone, "apps/mcp-server/dist/main.cjs"), "utf8");
    const before = main();

    for (const path of sourcesIn("packages/script/src"))
      appendFileSync(join(clone, path), "Object.assign(globalThis, { edited: true });\n");
    await inClone("node scripts/build.js app");

    expect(main()).not.toBe(before);
    const call = { action: "run", type: "script", id: "bed_area", parameters: { length: 3 } };
    expect((await server.execute(call)).result).toEqual({ area: 3 });
  });

  it("takes the README's commands, and stays clean", async () => {
    let output = "";
    // One file shows that the command works, and CI runs them all.
    const standIns = { "npm test": "npm test -- test/manifests.test.ts" };

    await runBlocks("README.md", standIns, async ({ code }) => {
      output += await inClone(code);
    });

    expect(output).toMatch(
      /cut_release.*"2\.5\.0".*killed.*It is 2\.5\.0.*Step 3.*published 1\.0\.0/s,
    );
    expect(await inClone("git status --porcelain")).toBe("");
    await expectMainJob(join(prefix, "bin"));
  });

  it("installs in each way that the docs show, on Node 24 if it is at hand", async () => {
    await inClone("git clone -q --bare . ../kiwi.git");
    const standIns = {
      "https://example.com/your/kiwi.git": pathToFileURL(join(work.root, "kiwi.git")).href,
    };

    await runBlocks("docs/clients.md", standIns, async ({ code }) => {
      rmSync(prefix, { recursive: true, force: true });
      await inClone(code, NODE_24);
      await expectMainJob(join(prefix, "bin"), NODE_24);
    });
  });

  it("makes a release: one version for every package, and one changelog", async () => {
    onTestFinished(() => inClone("git checkout -q . && git clean -qf").then(() => {}));
    writeFiles(clone, {
      ".changeset/last.md": '---\n"@kiwi/mcp-server": major\n---\n\nGulls now nest.\n',
    });
    const next = `${Number.parseInt(readManifest().version, 10) + 1}.0.0`;

    await inClone("npm run release");

    const manifests = await inClone(
      `grep -h '"version"' package.json {apps,packages}/*/package.json`,
    );
    expect(new Set(manifests.match(/\d[\d.]+/g))).toEqual(new Set([next]));
    expect(await inClone("git ls-files --cached --others --exclude-standard '*CHANGELOG.md'")).toBe(
      "CHANGELOG.md\n",
    );
    const changelog = readFileSync(join(clone, "CHANGELOG.md"), "utf8");
    expect(changelog).toContain(
      `# Changelog\n\n## ${next}\n\n### Major Changes\n\n- Gulls now nest.\n`,
    );
    expect(changelog).toContain("\n## 0.1.0\n");
  });
});

describe("the tarball", () => {
  const folder = emptyFolder("from-tarball");
  const installed = join(folder, "node_modules/kiwi-mcp");
  beforeAll(async () => {
    await run(clone, ["npm", "pack", "--pack-destination", work.root]);
    await install(folder, ["--ignore-scripts", `../kiwi-mcp-${readManifest().version}.tgz`]);
  });

  it("has the changelog, and the licences of the libraries in it", () => {
    const read = (path: string) => readFileSync(join(installed, path), "utf8");

    expect(read("CHANGELOG.md")).toContain(`## ${readManifest().version}`);
    // One of the server's, and one that only a worker uses.
    for (const library of ["commander", "yauzl"])
      expect(read("apps/mcp-server/dist/LICENSES.txt")).toMatch(
        new RegExp(`^${library} .+\\n\\n[^=]*Copyright`, "m"),
      );
  });

  it.skipIf(lacksChromium)("serves the web page, with the licences of its libraries", async () => {
    const kiwi = join(installed, "apps/mcp-server/bin/kiwi.js");
    const ui = await serveUi(sandbox({ project: LIBRARY }), { kiwi });
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();

    await page.goto(ui.url);
    await page.getByLabel("Search the library").fill("tides");
    await page.locator('.row-link[href*="/tides"]').click();

    expect(await page.locator(".prose").innerText()).toMatch(/water/i);
    for (const library of ["preact", "markdown-it", "dompurify", "highlight.js", "d3-force"])
      expect((await ui.send("/LICENSES.txt")).text).toMatch(
        new RegExp(`^${library} .+\\n\\n\\S`, "m"),
      );
  });

  it("gives its types, and zod's, to a plugin that has nothing installed", async () => {
    const { root } = sandbox();
    const plugin = (returned: string) => `import { defineAction, z } from "@kiwi/core/plugin";
      export default defineAction({
        summary: "Count.",
        effect: "read",
        parameters: z.object({ step: z.number() }),
        perform: ({ item, parameters }) => ({ count: ${returned} }),
      });`;
    const paths = { "@kiwi/core/plugin": [join(installed, "types/plugin.d.ts")] };
    writeFiles(root, {
      "tsconfig.json": JSON.stringify({
        compilerOptions: { module: "nodenext", strict: true, checkJs: true, paths },
      }),
      "right.mts": plugin("item.content.length + parameters.step"),
      "wrong.mjs": plugin("parameters.step.length"),
    });

    expect((await typeCheck(root)).stdout).toMatch(
      /^wrong\.mjs.*'length' does not exist on type 'number'\.\n$/,
    );
  });

  it("does the main job and searches by meaning, with no install script run", async () => {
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
});

describe("the packed packages", () => {
  const packed = join(work.root, "packed");
  const tarballOf = (name: string) => join(packed, `kiwi-${name}-${readManifest().version}.tgz`);
  const names = publicPackages().map((folder) => basename(folder));
  beforeAll(() => run(clone, ["npm", "run", "pack", "--", packed]).then(() => {}));

  it("are the public ones", () => {
    expect(readdirSync(packed).map((name) => join(packed, name))).toEqual(names.map(tarballOf));
  });

  it.each(names)("%s has a README and passes publint and are-the-types-wrong", async (name) => {
    const tarball = tarballOf(name);
    const bin = join(ROOT, "node_modules/.bin");

    expect(await run(ROOT, ["tar", "-tzf", tarball])).toMatch(/^package\/README\.md$/m);
    await run(ROOT, [join(bin, "publint"), "run", "--strict", tarball]);
    await run(ROOT, [join(bin, "attw"), "--profile", "esm-only", "--no-definitely-typed", tarball]);
  });

  it("run the example agent and plugin outside the workspace, from core and knowledge alone", async () => {
    const folder = emptyFolder("my-agent");
    await runBlocks("docs/plugins.md", {}, ({ code }) => inClone(code));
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

  const act = (action: string, type: string, id: string, parameters = {}) =>
    `await kiwi.execute(${JSON.stringify({ action, type, id, parameters })})`;

  it.each([
    ["script", "script", act("run", "script", "bed_area", { length: 3 }), '"area":3'],
    ["tool", "tool", act("run", "tool", "bed_area", { length: 4 }), '"area":4'],
    ...Object.entries({
      "manual.pdf": "radiator",
      "manual.docx": "radiator",
      "order.odt": "10^6",
    }).map(([file, shown]) => [
      "multi-context",
      "multiContext",
      `${act("create", "document", "manual", { path: fixture(file), location: "user" })}
        && await kiwi.load({ type: "document", id: "manual" })`,
      shown,
    ]),
  ])("do the job of %s with only it and the core installed", async (name, factory, call, shown) => {
    const { root: folder } = sandbox();
    const script = LIBRARY["scripts/bed_area.py"];
    writeFiles(folder, {
      "package.json": '{"private": true, "type": "module"}',
      "space/scripts/bed_area.py": script,
      "space/tools/bed_area.py": `__executor_id__ = "python_runtime"\n${script.replace("main", "execute")}`,
      "job.js": `import { createKiwi } from "@kiwi/core";
        import { ${factory} } from "@kiwi/${name}";
        const kiwi = createKiwi({ handlers: [${factory}()], userPath: "space", cachePath: "cache" });
        console.log(JSON.stringify(${call}));
        await kiwi.close();`,
    });
    await install(folder, [tarballOf("core"), tarballOf(name)]);

    expect(readdirSync(join(folder, "node_modules/@kiwi"))).toEqual(["core", name]);
    expect(await run(folder, ["node", "job.js"])).toContain(shown);
    // A run succeeds even if the worker that cleans up after it cannot start.
    if (name !== "multi-context")
      await run(folder, ["node", `node_modules/@kiwi/${name}/dist/reaper-worker.js`]);
  });

  it("can all be imported, share a runner, and type-check with their own declarations", async () => {
    const folder = emptyFolder("all");
    const specifiers = publicPackages().flatMap((each) => {
      const { name, exports } = readManifest(each);
      return Object.keys(exports).map((path) => name + path.slice(1));
    });
    const program = specifiers
      .map((specifier, at) => `export * as package${at} from "${specifier}";`)
      .join("\n");
    // script and tool each hold a copy of the runner's code and types, and must take this one's.
    const sharing = `import { createKiwi } from "@kiwi/core";
      import { createRunner } from "@kiwi/runner";
      import { script } from "@kiwi/script";
      import { tool } from "@kiwi/tool";
      const runner = createRunner();
      const handlers = [script({ runner }), tool({ runner })];
      const kiwi = createKiwi({ handlers, userPath: "space", cachePath: "cache" });
      console.log(JSON.stringify(${act("run", "script", "bed_area", { length: 3 })}));
      await kiwi.close().finally(runner.close);`;
    writeFiles(join(folder, "space"), LIBRARY);
    writeFiles(folder, {
      "all.js": `${program}\n${sharing}`,
      "typed.ts": `${program}\n${sharing}`,
    });
    await install(folder, [
      ...readdirSync(packed).map((name) => join(packed, name)),
      "@types/node@20",
    ]);

    expect(await run(folder, ["node", "all.js"])).toContain('"area":3');
    expect(
      await typeCheck(folder, "--strict", "--target", "es2023", "--module", "nodenext", "typed.ts"),
    ).toMatchObject({ status: 0, stdout: "" });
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
