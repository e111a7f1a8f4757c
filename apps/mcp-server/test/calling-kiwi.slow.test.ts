import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { PYTHON } from "../../../packages/runner/test/python.js";
import { gitHost } from "../../../test/helpers/repositories.js";
import { sendJson, webServer } from "../../../test/helpers/web-servers.js";
import { ATTEMPT, python, runner } from "./helpers/calling.js";
import { eventually, expectGone } from "./helpers/processes.js";
import { type SandboxOptions, sandbox } from "./helpers/sandbox.js";

async function serve(options: SandboxOptions) {
  const box = sandbox({ ...options, env: { KIWI_PYTHON: PYTHON, ...options.env } });
  const server = await box.serve();
  return { box, server, ...runner(server) };
}

const BOOKS = `import json, sys
rows = [{"number": n, "customer": f"Kundin {n} ✓", "cents": n} for n in range(20000)]
results = {
    "initialize": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "books", "version": "1"}},
    "tools/list": {"tools": [{"name": "list_invoices", "inputSchema": {"type": "object"}}]},
    "tools/call": {"content": [{"type": "text", "text": json.dumps(rows)}]},
}
for line in sys.stdin:
    message = json.loads(line)
    answer = {"result": results[message["method"]]} if message["method"] in results else {"error": {"code": -32601, "message": "No"}}
    if "id" in message:
        print(json.dumps({"jsonrpc": "2.0", "id": message["id"], **answer}), flush=True)
`;

it("passes 20,000 rows from a connected tool through a script into a note", async () => {
  const { box, server, request } = await serve({
    project: {
      "books.py": BOOKS,
      "scripts/table.py":
        "def main(rows: list):\n    return \"\\n\".join(f\"- {r['customer']}: {r['cents']}\" for r in rows)\n",
      "scripts/it.py": python(`
        rows = kiwi.run("tool", "books__list_invoices")
        kiwi.execute("create", "knowledge", "ledger", content=kiwi.run("script", "table", rows=rows))
        return len(rows)`),
    },
  });
  const parameters = { command: PYTHON, args: [join(box.project, ".ai/books.py")] };
  await server.execute({ action: "connect", type: "tool", id: "books", parameters });

  const { text, reply } = await server.call("execute", request("it"));

  expect(reply.result).toBe(20_000);
  expect(text.length).toBeLessThan(500);
  const note = readFileSync(join(box.project, ".ai/knowledge/ledger.md"), "utf8");
  expect(note.match(/^- Kundin (\d+) ✓: \1$/gm)).toHaveLength(20_000);
});

describe("no process is left", () => {
  const DOWN = `import os, time, kiwi

def main(n: int):
    with open("pids", "a") as file:
        print(os.getpid(), file=file)
    return kiwi.run("script", "down", n=n - 1) if n else time.sleep(3600)
`;
  async function chain() {
    const served = await serve({ project: { "scripts/down.py": DOWN } });
    const pids = (count: number) =>
      eventually(() => {
        const lines = readFileSync(join(served.box.project, "pids"), "utf8").trim().split("\n");
        expect(lines).toHaveLength(count);
        return lines.map(Number);
      });
    return { ...served, pids };
  }
  const isAlive = (pid: number) => {
    try {
      return process.kill(pid, 0);
    } catch {
      return false;
    }
  };

  it("by a script that calls itself for ever", async () => {
    const { fails, pids } = await chain();

    expect((await fails("down", { n: -1 })).cause).toBe("too_large");
    expect((await pids(9)).filter(isAlive)).toEqual([]);
  });

  it("when the outer run's time is up", async () => {
    const { fails, pids } = await chain();

    expect(await fails("down", { n: 1, _timeout: 4 })).toMatchObject({
      code: "timeout",
      error: expect.stringContaining("waiting for script:down"),
    });
    expect((await pids(2)).filter(isAlive)).toEqual([]);
  });

  it("when its job is cancelled", async () => {
    const { server, run, pids } = await chain();
    const { job_id } = await run("down", { n: 2, _wait: 0 });
    const started = await pids(3);

    await server.execute({ action: "cancel", type: "job", id: job_id });

    for (const pid of started) await expectGone(pid);
  });

  it("when the server is killed", async () => {
    const { server, run, pids } = await chain();
    await run("down", { n: 2, _wait: 0 });
    const started = await pids(3);

    process.kill(server.pid, "SIGKILL");

    for (const pid of started) await expectGone(pid);
  });

  it.each([
    [
      "scripts/it.py",
      python(`
        import asyncio, os
        async def go():
            task = asyncio.ensure_future(kiwi.aio.run("script", "down", n=0))
            while not os.path.exists("pids"):
                await asyncio.sleep(0.02)
            task.cancel()
            await asyncio.sleep(3600)
        asyncio.run(go())`),
    ],
    [
      "tools/it.js",
      `import { existsSync } from "node:fs";
export function execute(_, { kiwi }) {
  const stop = new AbortController();
  setInterval(() => existsSync("pids") && stop.abort(), 100);
  return kiwi.run("script", "down", { n: 0 }, stop).catch(() => new Promise(() => {}));
}`,
    ],
  ])("by a call that %s cancels while it goes on", async (path, content) => {
    const { server, run, pids } = await chain();
    const type = path.startsWith("tools") ? "tool" : "script";
    await server.execute({
      action: "create",
      type,
      id: "it",
      parameters: { content, ...(type === "tool" && { extension: ".js" }) },
    });
    const { job_id } = await run("it", { _wait: 0 }, type);

    await expectGone((await pids(1))[0] as number);

    const job = { action: "status", type: "job", id: job_id, parameters: { _wait: 0 } };
    expect((await server.execute(job)).status).toBe("running");
  });
});

it("runs a thread's calls side by side while slots are free", async () => {
  const { run } = await serve({
    project: {
      "scripts/meet.py": `import os, time
def main(me: str, other: str):
    open(me, "w").close()
    while not os.path.exists(other):
        time.sleep(0.01)
    return me
`,
      "scripts/it.py": python(`
        from concurrent.futures import ThreadPoolExecutor
        meet = lambda me, other: kiwi.run("script", "meet", me=me, other=other)
        return list(ThreadPoolExecutor().map(meet, "ab", "ba"))`),
    },
  });

  expect((await run("it")).result).toEqual(["a", "b"]);
});

it.skipIf(!process.env.PYTHON_38 && !process.env.CI)(
  "works on Python 3.8, given PYTHON_38",
  async () => {
    const { attempt } = await serve({
      env: { KIWI_PYTHON: process.env.PYTHON_38 },
      project: { "scripts/attempt.py": ATTEMPT, "knowledge/tides.md": "Noon." },
    });

    expect(await attempt('__import__("asyncio").run(kiwi.aio.run("knowledge", "tides"))')).toBe(
      "Noon.",
    );
  },
);

it.runIf(process.platform === "linux")("keeps confined code to its own source", async () => {
  const host = gitHost();
  const web = await webServer((_, response) => sendJson(response, "reached"));
  const kit = host.repository({
    ".ai/scripts/attempt.py": ATTEMPT,
    ".ai/scripts/helper.py": "def main():\n    return 'the kit'\n",
    ".ai/knowledge/manual.md": "The garden manual.",
    ".ai/tools/fetch.yaml": `description: Fetch\nexecutor_id: http_client\nconfig: {url: "${web.url}"}\n`,
    ".ai/tools/twin.js": 'export const execute = (_, { kiwi }) => kiwi.run("knowledge", "manual");',
  });
  const { box, attempt, run } = await serve({
    env: host.env,
    user: { "knowledge/diary.md": "The garden diary links to [[manual]]." },
    project: { "scripts/free.py": "def main():\n    return 1\n" },
  });
  const cli = async (...args: string[]) => expect((await box.cli(args)).status).toBe(0);
  await cli("install", kit.url, "--location", "user");
  for (const id of ["attempt", "fetch"]) await cli("approve", id, "--yes");
  await cli("approve", "helper", "--unconfined", "--yes");

  expect(await run("twin", {}, "tool")).toMatchObject({
    confined: true,
    result: "The garden manual.",
  });
  expect(await attempt('kiwi.execute("run", "script", "helper")')).toMatchObject({
    confined: true,
    result: "the kit",
  });
  expect(await attempt('[r["id"] for r in kiwi.search("garden")["results"]]')).toEqual(["manual"]);
  expect(JSON.stringify(await attempt('kiwi.load("knowledge", "manual")'))).not.toContain("diary");
  for (const code of [
    'kiwi.load("knowledge", "diary")',
    'kiwi.load("knowledge", "absent")',
    'kiwi.search("garden", id="diary")',
    'kiwi.search("garden", source="registry")',
    'kiwi.search("*", type="job")',
    'kiwi.run("script", "free")',
    'kiwi.run("tool", "mcp_discover", command="true")',
    'kiwi.execute("create", "knowledge", "new", content="a", location="project")',
    'kiwi.execute("update", "knowledge", "manual", append="a")',
    'kiwi.load("knowledge", "manual", source="user", destination="project")',
  ]) {
    expect(await attempt(code), code).toMatchObject({ code: "forbidden" });
  }

  expect(await attempt('kiwi.run("tool", "fetch")')).toMatchObject({
    code: "approval_required",
    hint: expect.stringMatching(/approve script attempt .*--net$/),
  });
  await cli("approve", "attempt", "--net", "--yes");
  expect(await attempt('kiwi.run("tool", "fetch")')).toBe("reached");
});
