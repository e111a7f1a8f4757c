// Slow, since the first run installs the `mcp` package.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { runBlocks } from "../../../test/helpers/doc-blocks.js";
import { startContext7, startEverything } from "../../../test/helpers/real-servers.js";
import { TOY, toyTool } from "../../../test/helpers/toy-server.js";
import { olderSse, openStream, streamable, webServer } from "../../../test/helpers/web-servers.js";
import { ROOT, runProcess, type Server, sandbox } from "./helpers/sandbox.js";

const EXAMPLE = join(ROOT, "examples/tools/mcp/mcp_discover.py");
const auth = { type: "api_key", header: "Context7-API-Key", key: "made-up-key" };

const box = sandbox({
  shared: true,
  project: { "tools/mcp/mcp_discover.py": readFileSync(EXAMPLE) },
});
let server: Server;
let python: string;

const call = (parameters: object) => ({
  action: "run",
  type: "tool",
  id: "mcp_discover",
  parameters: { ...parameters, _wait: 600 },
});
const discover = async (parameters: object) =>
  (await server.execute(call(parameters), { timeout: 600_000 })).result;
const failure = (parameters: object) => server.fails("execute", call(parameters));

beforeAll(async () => {
  server = await box.serve();
  await discover(TOY);
  // Only the example's dependencies can have put an interpreter in the cache.
  const cached = readdirSync(box.cachePath, { recursive: true, encoding: "utf8" });
  python = join(box.cachePath, cached.find((path) => /bin[\\/]python$/.test(path)) ?? "");
}, 600_000);

afterAll(box.close);

it("lists Context7's tools over http when sse is asked for, through execute and from a shell", async () => {
  const { settings, stop } = await startContext7();
  onTestFinished(stop);

  const result = await discover({ ...settings, transport: "sse", auth });
  const flags = ["--transport", "sse", "--url", settings.url, "--auth", JSON.stringify(auth)];
  const { status, stdout } = await runProcess(python, [EXAMPLE, ...flags]);

  expect(result).toMatchObject({ success: true, transport: "http", count: 2 });
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toEqual(result);
});

it("runs alone as the docs show", async () => {
  const { url } = await webServer(streamable());
  const standIns = { "python ": `"${python}" `, "http://localhost:3000": url };

  await runBlocks("docs/servers.md", standIns, async ({ code }) => {
    const run = { cwd: dirname(EXAMPLE), env: { MY_KEY: "made-up-key" } };
    expect(JSON.parse((await box.shell(code, run)).stdout)).toMatchObject({ success: true });
  });
});

it.each(["stdio", "http", "sse"])("discovers the reference server over %s", async (transport) => {
  const { settings, stop } = await startEverything(transport);
  onTestFinished(stop);

  expect(await discover(settings)).toMatchObject({
    transport,
    tools: expect.arrayContaining([expect.objectContaining({ name: "echo" })]),
  });
});

it("reads every page, and is not held up by a stream that names no endpoint", async () => {
  const tools = Array.from({ length: 130 }, (_, n) => toyTool(`t${n}`));
  const paged = await webServer((request, response) =>
    request.method === "GET" ? openStream(response) : streamable(tools)(request, response),
  );
  const older = await webServer(olderSse());

  expect(await discover({ url: paged.url, transport: "sse", timeout: 3600 })).toEqual({
    success: true,
    transport: "http",
    tools,
    count: 130,
  });
  expect((await discover({ url: older.url })).transport).toBe("sse");
});

it("fails as the built-in does", async () => {
  const other = await webServer(streamable());
  const { url } = await webServer(({ url, method }, response) => {
    if (url === "/silent") return;
    const status = url === "/503" && method === "GET" ? 405 : Number(url.slice(1));
    response.writeHead(status, { "content-type": "text/html", location: other.url }).end("<p>Hi");
  });
  const closed = await webServer(() => {});
  await closed.stop();
  const exits = {
    command: TOY.command,
    args: ["-e", "console.error('No licence.'); process.exit(2)"],
  };
  const cases: [object, object][] = [
    [
      { url: `${url}/401`, auth },
      { code: "unauthorized", headers: ["Context7-API-Key"] },
    ],
    [{ url: `${url}/404` }, { code: "unavailable", reason: "not_found" }],
    [{ url: `${url}/503`, transport: "sse" }, { http_status: 503 }],
    [{ url: `${url}/200` }, { reason: "not_mcp" }],
    [{ url: `${url}/307`, auth }, { reason: "redirect" }],
    [{ url: `${url}/silent`, timeout: 0.5 }, { code: "timeout" }],
    [{ url: url.replace("http", "https") }, { reason: "tls" }],
    [{ url: closed.url }, { reason: "refused" }],
    [{ command: "no-such-server" }, { reason: "missing_command" }],
    [exits, { reason: "exited", stderr: "No licence." }],
  ];

  for (const [parameters, expected] of cases) {
    expect(await failure(parameters)).toMatchObject({ success: false, ...expected });
  }
  expect(other.seen).toEqual([]);
});

it("tells of an unknown host, and exits with 1", async () => {
  const withoutLookups = `import runpy, socket, sys
def refuse(*_, **__): raise socket.gaierror(socket.EAI_NONAME, "not known")
socket.getaddrinfo = refuse
runpy.run_path(sys.argv.pop(1), run_name="__main__")`;

  const { status, stdout } = await runProcess(
    python,
    ["-c", withoutLookups, EXAMPLE, "--url", "http://kiwi.invalid/mcp"],
    { env: {} },
  );

  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ success: false, reason: "unknown_host" });
});
