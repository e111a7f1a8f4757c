// The examples in the docs that need something beside Kiwi: a server, a client or a store.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { eventually } from "../apps/mcp-server/test/helpers/processes.js";
import { sandbox, writeFiles } from "../apps/mcp-server/test/helpers/sandbox.js";
import { chunks, writeStore } from "../packages/multi-context/test/chroma.js";
import { runBlocks } from "./helpers/doc-blocks.js";
import { Reader } from "./helpers/reader.js";
import { TOY, toyTool } from "./helpers/toy-server.js";
import { streamable, webServer } from "./helpers/web-servers.js";

it("connects to other MCP servers, and calls their tools", async () => {
  const { url, seen } = await webServer(streamable([toyTool("find_issue")]));
  const box = sandbox({ env: { TRACKER_KEY: "made-up-key" } });
  writeFiles(box.project, { ".mcp.json": JSON.stringify({ mcpServers: { toy: TOY } }) });
  const reader = new Reader(box);
  const standIns = { "https://example.com": url, "./server.js": `"${TOY.args[0]}"` };

  await runBlocks("docs/servers.md", standIns, (block) => reader.follow(block));

  expect(seen.map(({ headers }) => headers.authorization)).toContain("Bearer made-up-key");
  expect(seen.map(({ body }) => body)).toContainEqual(expect.stringContaining("tools/call"));
});

it("imports KnowledgeMCP's store", async () => {
  const box = sandbox();
  const store = join(box.project, "data/chromadb");
  mkdirSync(store, { recursive: true });
  writeStore(store, { context_boats: chunks("pumps", ["Prime the bilge pump."]) });
  const reader = new Reader(box);

  await runBlocks("docs/upgrading.md", {}, (block) => reader.follow(block));

  expect((await box.json(["search", "bilge"])).results).toMatchObject([{ type: "document" }]);
});

it("serves over HTTP, to whoever has the token", async () => {
  const box = sandbox();
  const readLog = () => readFileSync(join(box.project, "log"), "utf8");

  await runBlocks("docs/clients.md", { "8750": "0" }, async ({ code }) => {
    // It runs until it is stopped, which the shell does once the file `done` appears.
    const ended = box.shell(
      `${code.trim()} >log 2>&1 & until [ -e done ]; do sleep 0.05; done; kill $!; wait`,
    );
    box.onClose(() => {
      writeFiles(box.project, { done: "" });
      return ended;
    });
    const listening = /http:\/\/127\.0\.0\.1:\d+\/mcp/;
    await eventually(() => expect(readLog()).toMatch(listening));
    const [url] = listening.exec(readLog());
    const ping = (headers: object) =>
      fetch(url, {
        method: "POST",
        headers: {
          ...headers,
          "Content-Type": "application/json",
          Accept: "application/json, text/event-stream",
        },
        body: '{"jsonrpc":"2.0","id":1,"method":"ping"}',
      });

    expect((await ping({})).status).toBe(401);
    expect((await ping({ Authorization: "Bearer a-long-random-value" })).status).toBe(200);
  });
});
