import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, it, onTestFinished } from "vitest";
import { LIBRARY, SLEEPER } from "./helpers/library.js";
import { expectGone, sleeperPid, startRaw } from "./helpers/processes.js";
import { KIWI, sandbox } from "./helpers/sandbox.js";

const call = (id: unknown, name: string, args: unknown) => ({
  id,
  method: "tools/call",
  params: { name, arguments: args },
});
const replyIn = (answer) => JSON.parse(answer.result.content[0].text);
const RUN_SLEEPER = { action: "run", type: "script", id: "sleeper" };

describe("the tool list", () => {
  it("has four flat tools with honest annotations in under 5,000 characters, and opens nothing", async () => {
    const box = sandbox({ project: LIBRARY });
    const { client } = await box.serve();

    const list = await client.listTools();

    expect(list.tools.map(({ name, annotations }) => [name, annotations?.readOnlyHint])).toEqual([
      ["search", true],
      ["load", false],
      ["execute", false],
      ["help", true],
    ]);
    expect(JSON.stringify(list).length).toBeLessThan(5000);
    expect(JSON.stringify(list)).not.toMatch(/"(\$ref|\$defs|oneOf|anyOf|allOf)"/);
    expect(client.getInstructions()).toMatch(/^.{200,2000}$/s);
    expect(existsSync(box.cachePath)).toBe(false);
  });

  it("marks every tool as read-only when the server is, and then refuses to write or run", async () => {
    const box = sandbox({ project: LIBRARY });
    const server = await box.serve({ args: ["--project", box.project, "--read-only"] });

    const { tools } = await server.client.listTools();

    expect(tools.every(({ annotations }) => annotations?.readOnlyHint)).toBe(true);
    for (const refused of [
      { action: "create", type: "knowledge", id: "new", parameters: { content: "Text" } },
      { action: "run", type: "script", id: "bed_area", parameters: { length: 1 } },
    ]) {
      expect(await server.fails("execute", refused)).toMatchObject({ code: "forbidden" });
    }
    expect(await server.load({ type: "knowledge", id: "tides" })).toMatchObject({ status: "read" });
  });
});

describe("a call", () => {
  it("works for each tool from the second official client", async () => {
    const box = sandbox({ project: LIBRARY });
    const client = new Client({ name: "test", version: "1.0.0" });
    onTestFinished(() => client.close());
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [KIWI, "serve"], env: box.env }),
    );
    const text = async (name: string, input: object) =>
      (await client.callTool({ name, arguments: { ...input, project_path: box.project } }))
        .content[0].text;

    expect((await client.listTools()).tools).toHaveLength(4);
    expect(await text("search", { query: "water" })).toContain('"id":"tides"');
    expect(await text("load", { type: "knowledge", id: "tides" })).toContain("High water");
    expect(
      await text("execute", {
        action: "run",
        type: "directive",
        id: "moor",
        parameters: { boat: "Tern" },
      }),
    ).toContain("Tie Tern up");
    expect(await text("help", {})).toContain('"help":');
  });

  it("sets isError, with the cause, a code and a hint, whatever went wrong", async () => {
    const server = await sandbox({
      project: { ...LIBRARY, "scripts/raises.py": "def main():\n    1 / 0\n" },
    }).serve();

    const errors = [
      await server.fails("load", { type: "knowledge", id: "tide" }),
      await server.fails("execute", { action: "run", type: "script", id: "raises" }),
      await server.fails("search", {}),
      await server.fails("serach", { query: "water" }),
    ];

    expect(errors.map(({ code }) => code)).toEqual([
      "not_found",
      "run_failed",
      "invalid_argument",
      "invalid_argument",
    ]);
    expect(errors.every(({ error, hint }) => error && hint)).toBe(true);
    expect(errors[3].hint).toContain('Did you mean "search"');
  });

  it("never takes the folder in which the server started for the project", async () => {
    const box = sandbox({ project: LIBRARY });
    const server = await box.serve({ args: [], cwd: box.project });

    const error = await server.fails("execute", {
      action: "create",
      type: "knowledge",
      id: "new",
      parameters: { content: "Text" },
    });

    expect(error.error + error.hint).toMatch(/project_path.*--project/s);
    expect((await server.search({ query: "water" })).results).toEqual([]);
    expect(readdirSync(join(box.project, ".ai/knowledge"))).toHaveLength(2);
  });

  it("stops its script when the client cancels, and the server goes on", async () => {
    const box = sandbox({ project: { ...LIBRARY, "scripts/sleeper.py": SLEEPER } });
    const server = await box.serve();
    const cancelling = new AbortController();
    const running = server.execute(RUN_SLEEPER, { signal: cancelling.signal });
    const pid = await sleeperPid(box);

    cancelling.abort();

    await expect(running).rejects.toThrow();
    await expectGone(pid);
    expect((await server.search({ query: "water" })).total).toBe(1);
  });
});

describe("the input", () => {
  it("may be malformed or too long without ending the server", async () => {
    const box = sandbox({
      project: LIBRARY,
      user: { "config.yaml": "limits:\n  request_bytes: 100000\n" },
    });
    const server = startRaw(box, ["serve", "--project", "."]);
    const huge = { name: "search", arguments: { query: "x".repeat(300_000), id: "decoy" } };

    server.child.stdin.write('\uFEFF\r\n{"jsonrpc":"2.0","id":1,"method":\r\nnonsense\n');
    server.send({ id: 2, method: 7 });
    server.send({ id: 3, method: "tools/call", params: huge });
    server.send({ method: "tools/call", params: huge, id: "last" });
    server.send({ id: 5, method: "no/such" });
    server.send(call(6, "search", JSON.stringify({ query: "water" })));
    server.send(call(7, "help", null));

    expect((await server.answerTo(1)).error).toMatchObject({
      code: -32700,
      data: { code: "invalid_argument" },
    });
    expect((await server.answerTo(null)).error.code).toBe(-32700);
    expect((await server.answerTo(2)).error.code).toBe(-32600);
    expect((await server.answerTo(3)).result.isError).toBe(true);
    expect(replyIn(await server.answerTo("last")).code).toBe("too_large");
    expect((await server.answerTo(5)).error.code).toBe(-32601);
    expect(replyIn(await server.answerTo(6)).total).toBe(1);
    expect(replyIn(await server.answerTo(7))).toHaveProperty("help");
  });

  it("is answered to its last line, after which the server exits", async () => {
    const server = startRaw(sandbox(), ["serve"]);

    server.child.stdin.end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }));

    expect(await server.exited).toBe(0);
    expect(server.messages()[0].result.tools).toHaveLength(4);
  });
});

it.each(["its input closes", "SIGTERM"] as const)(
  "the server and a sleeping script end: %s",
  async (cause) => {
    const box = sandbox({ project: { "scripts/sleeper.py": SLEEPER } });
    const server = startRaw(box, ["serve", "--project", box.project]);
    server.send(call(1, "execute", RUN_SLEEPER));
    const pid = await sleeperPid(box);

    if (cause === "its input closes") server.child.stdin.end();
    else server.child.kill(cause);

    expect(await server.exited).toBe(0);
    await expectGone(pid);
  },
);
