import { mkdirSync, readdirSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import * as second from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, it, onTestFinished } from "vitest";
import { accessRules } from "../src/mcp/http/access.js";
import { LIBRARY, SLEEPER } from "./helpers/library.js";
import { eventually, expectGone, sleeperPid, startRaw } from "./helpers/processes.js";
import { type Sandbox, sandbox, toolsOf } from "./helpers/sandbox.js";

const TOKEN = "a-token-for-this-test";
const AUTHORIZED = { Authorization: `Bearer ${TOKEN}` };

async function listen(box: Sandbox, args: string[] = []) {
  const server = startRaw(box, ["serve", "--http", "0", "--project", box.project, ...args], {
    KIWI_TOKEN: TOKEN,
  });
  const url = await eventually(
    () => new URL(/http:\S+/.exec(server.output.stderr)?.[0] ?? server.output.stderr),
  );
  return {
    ...server,
    url,
    async connect() {
      const client = new Client({ name: "test", version: "1.0.0" });
      onTestFinished(() => client.close());
      await client.connect(
        new StreamableHTTPClientTransport(url, { requestInit: { headers: AUTHORIZED } }),
      );
      return { ...toolsOf(client), client };
    },
    status: (
      headers: object,
      { method = "POST", body = '{"jsonrpc":"2.0","id":1,"method":"ping"}' } = {},
    ) =>
      new Promise((resolve, reject) => {
        const usual = {
          "Content-Type": "application/json",
          Accept: "application/json, text/event-stream",
        };
        request(url, { method, headers: { ...usual, ...headers } }, (response) =>
          resolve(response.resume().statusCode),
        )
          .on("error", reject)
          .end(method === "POST" ? body : undefined);
      }),
  };
}

it("serves 50 clients at once, each with its own answers", async () => {
  const box = sandbox();
  const server = await listen(box);

  const contents = await Promise.all(
    Array.from({ length: 50 }, async (_, number) => {
      const { execute, load } = await server.connect();
      const note = { type: "knowledge", id: `note-${number}` };
      await execute({
        ...note,
        action: "create",
        parameters: { content: `From client ${number}` },
      });
      return (await load(note)).content;
    }),
  );

  expect(contents).toEqual(Array.from({ length: 50 }, (_, number) => `From client ${number}`));
  expect(readdirSync(join(box.project, ".ai/knowledge"))).toHaveLength(50);
});

it("listens on loopback, and checks the token, the Host, the Origin and the body", async () => {
  const box = sandbox({ user: { "config.yaml": "limits: {request_bytes: 5000}" } });
  const { status, url, output } = await listen(box, ["--allow-origin", "https://app.example"]);

  expect(url.hostname).toBe("127.0.0.1");
  expect(await status(AUTHORIZED)).toBe(200);
  expect(await status({})).toBe(401);
  expect(await status({ Authorization: "Bearer wrong" })).toBe(401);
  expect(await status({ ...AUTHORIZED, Origin: "https://other.example" })).toBe(403);
  expect(await status({ ...AUTHORIZED, Origin: "null" })).toBe(403);
  expect(await status({ ...AUTHORIZED, Host: "other.example" })).toBe(403);
  expect(await status({ ...AUTHORIZED, Origin: "https://app.example" })).toBe(200);
  expect(await status({ Origin: "https://app.example" }, { method: "OPTIONS" })).toBe(204);
  expect(await status(AUTHORIZED, { method: "GET" })).toBe(405);
  expect(await status(AUTHORIZED, { body: "{" })).toBe(400);
  expect(await status(AUTHORIZED, { body: " ".repeat(200_000) })).toBe(413);
  expect(await status(AUTHORIZED)).toBe(200);
  expect(output.stderr).not.toContain(TOKEN);
});

it("does not start without a token, or on a port that is taken", async () => {
  const box = sandbox();
  const { url } = await listen(box);

  const tokenless = await box.cli(["serve", "--http", "0"]);
  const crowded = await box.cli(["serve", "--http", url.port], { env: { KIWI_TOKEN: TOKEN } });

  expect(tokenless).toMatchObject({ status: 2, stderr: expect.stringContaining("KIWI_TOKEN") });
  expect(crowded).toMatchObject({ status: 1, stderr: expect.stringContaining("Cannot listen") });
});

it("lets project_path name only the allowed folders, and only the server's own once others can reach it", async () => {
  const box = sandbox({ project: LIBRARY });
  const [allowed, other] = [join(box.root, "work/a"), join(box.root, "workshop")];
  for (const folder of [allowed, other]) mkdirSync(folder, { recursive: true });
  const limited = await (await listen(box, ["--allow-project", join(box.root, "work")])).connect();
  const proxied = await (await listen(box, ["--allow-host", "kiwi.example"])).connect();

  expect((await limited.search({ query: "water", project_path: allowed })).total).toBe(0);
  expect(await limited.fails("search", { query: "water", project_path: other })).toMatchObject({
    code: "forbidden",
  });
  expect(await proxied.fails("search", { query: "water", project_path: allowed })).toMatchObject({
    code: "forbidden",
  });
  expect((await proxied.search({ query: "water" })).total).toBe(1);
});

it("accepts a server's addresses, but no foreign name, when it listens beyond loopback", () => {
  const { checkAddress, isExposed } = accessRules(
    { host: "0.0.0.0", allowHost: ["kiwi.example"] },
    TOKEN,
  );

  expect(isExposed).toBe(true);
  for (const host of ["192.0.2.7:8750", "KIWI.example", "[::1]:8750"])
    expect(() => checkAddress({ host })).not.toThrow();
  for (const host of ["other.example", "127.0.0.1.example", ""])
    expect(() => checkAddress({ host })).toThrow("Host");
});

it("cancels a call for the client that made it, and ends on a signal", async () => {
  const box = sandbox({ project: { "scripts/sleeper.py": SLEEPER } });
  const server = await listen(box);
  const [owner, bystander] = [await server.connect(), await server.connect()];
  const cancelling = new AbortController();
  const running = owner.execute(
    { action: "run", type: "script", id: "sleeper" },
    { signal: cancelling.signal },
  );
  const pid = await sleeperPid(box);

  await bystander.client.notification({
    method: "notifications/cancelled",
    params: { requestId: 1 },
  });
  await bystander.search({ query: "sleeper" });
  expect(process.kill(pid, 0)).toBe(true);
  cancelling.abort();

  await expect(running).rejects.toThrow();
  await expectGone(pid);
  server.child.kill("SIGTERM");
  expect(await server.exited).toBe(0);
});

it("keeps a job going after the request that started it has ended", async () => {
  const box = sandbox({
    project: {
      "scripts/nap.py": "import time\n\ndef main():\n    time.sleep(0.3)\n    return 7\n",
    },
  });
  const server = await listen(box);
  const starter = await server.connect();

  const { job_id } = await starter.execute({
    action: "run",
    type: "script",
    id: "nap",
    parameters: { _wait: 0 },
  });
  await starter.client.close();

  expect(
    await (await server.connect()).execute({ action: "status", type: "job", id: job_id }),
  ).toMatchObject({ result: 7 });
});

it("serves the second official client", async () => {
  const { url } = await listen(sandbox({ project: LIBRARY }));
  const client = new second.Client({ name: "test", version: "1.0.0" });
  onTestFinished(() => client.close());
  await client.connect(
    new second.StreamableHTTPClientTransport(url, { requestInit: { headers: AUTHORIZED } }),
  );

  expect((await client.listTools()).tools).toHaveLength(4);
  expect(
    (await client.callTool({ name: "search", arguments: { query: "water" } })).content[0].text,
  ).toContain("tides");
});
