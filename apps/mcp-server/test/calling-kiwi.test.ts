import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { PYTHON } from "../../../packages/runner/test/python.js";
import { ATTEMPT, python, runner } from "./helpers/calling.js";
import { sharedServer } from "./helpers/shared-server.js";

const DOUBLE = "def main(n: int):\n    return 2 * n\n";
const WIPE = '// __destructive__ = true\nexport const execute = () => "wiped";\n';

const open = sharedServer({
  env: { KIWI_PYTHON: PYTHON },
  user: {
    "config.yaml": "limits: {concurrent_runs: 1, request_bytes: 2000000}",
    "scripts/own_attempt.py": ATTEMPT,
    "scripts/helper.py": 'def main():\n    return "the user\'s"\n',
  },
});

function project(files = {}) {
  const opened = open({ "scripts/double.py": DOUBLE, "scripts/attempt.py": ATTEMPT, ...files });
  return { ...opened, ...runner(opened.server) };
}

describe("import kiwi", () => {
  it("searches, reads, runs and writes, with one slot for all runs", async () => {
    const { run, ai } = project({
      "knowledge/tides.md": "High water is at noon.",
      "scripts/it.py": python(`
        [hit] = kiwi.search("high water", type="knowledge")["results"]
        text = kiwi.load("knowledge", hit["id"])["content"]
        kiwi.execute("update", "knowledge", "tides", append=str(kiwi.run("script", "double", n=21)))
        return [text, kiwi.run("knowledge", "tides"), kiwi.run("script", "double", {"n": 2**60})]`),
    });

    const [before, after, big] = (await run("it")).result;

    expect([before, big]).toEqual(["High water is at noon.", "2305843009213693952"]);
    expect(after).toMatch(/noon\.\s+42/);
    expect(readFileSync(join(ai, "knowledge/tides.md"), "utf8")).toContain("42");
  });

  it("passes inputs that are called type and id, and gives None or printed text", async () => {
    const { run } = project({
      "scripts/echo.py": "def main(type, id):\n    return [type, id]\n",
      "scripts/nothing.py": 'def main():\n    print("noise")\n',
      "tools/greet.sh": "echo hello\n",
      "scripts/it.py": python(
        'return [kiwi.run("script", "echo", type="ü", id="\\n"), kiwi.run("script", "nothing"), kiwi.run("tool", "greet")]',
      ),
    });

    expect((await run("it")).result).toEqual([["ü", "\n"], null, "hello\n"]);
  });

  it("gives each thread and task its own answer", async () => {
    const notes = Array.from({ length: 8 }, (_, n) => [
      `knowledge/n${n}.md`,
      `${n}`.repeat(70_000),
    ]);
    const { run } = project({
      ...Object.fromEntries(notes),
      "scripts/it.py": python(`
        import asyncio
        from concurrent.futures import ThreadPoolExecutor
        read = lambda n: kiwi.load("knowledge", f"n{n % 8}")["content"] == str(n % 8) * 70000
        async def together():
            return await asyncio.gather(*(kiwi.aio.run("script", "double", n=n) for n in range(3)))
        return [all(ThreadPoolExecutor(8).map(read, range(80))), asyncio.run(together())]`),
    });

    expect((await run("it")).result).toEqual([true, [0, 2, 4]]);
  });

  it("cuts no result, never makes a job, and survives a call that is too large", async () => {
    const { run } = project({
      "scripts/long.py": 'def main():\n    return ["a\\n" * 500] * 1000\n',
      "scripts/it.py": python(`
        try:
            kiwi.run("script", "double", n="1" * 3000000)
        except kiwi.Error as error:
            return [error.code, sum(map(len, kiwi.run("script", "long", _wait=0)))]`),
    });

    expect((await run("it")).result).toEqual(["too_large", 1_000_000]);
  });

  it("is found by a dry run, and wins over a file or a declared package of its name", async () => {
    const { run } = project({
      "scripts/kiwi.py": "raise SystemExit(3)\n",
      "scripts/it.py": `# /// script\n# dependencies = ["kiwi>=1"]\n# ///\n${python('return kiwi.run("script", "double", n=1)')}`,
    });

    expect((await run("it", { _dry_run: true })).action).toBe("dry_run");
    expect(await run("it")).toMatchObject({
      result: 2,
      notices: [expect.stringContaining("not installed")],
    });
  });

  it.each(["fork", "spawn"])("tells a worker started by %s that it cannot call", async (method) => {
    const { fails } = project({
      "scripts/it.py": python(`
        import multiprocessing
        with multiprocessing.get_context("${method}").Pool(1) as pool:
            return pool.apply(kiwi.search, ["tides"])`),
    });

    expect((await fails("it")).error).toContain("Only the process that Kiwi started");
  });

  it("is given to a skill's script", async () => {
    const { run } = project({
      "skills/sums/SKILL.md": "---\nname: sums\ndescription: Sums\n---\nRun it.",
      "skills/sums/go.py": 'import kiwi\nprint(kiwi.run("script", "double", n=4))\n',
    });

    expect((await run("sums", { _file: "go.py" }, "directive")).result).toBe(8);
  });
});

describe("a JavaScript tool", () => {
  it("gets the same functions, and loses no write that it does not wait for", async () => {
    const { run, ai } = project({
      "tools/it.js": `export async function execute({ n }, { kiwi }) {
        kiwi.execute("create", "knowledge", "late", { content: "Written." });
        const code = await kiwi.load("knowledge", "absent").catch((e) => e instanceof kiwi.Error && e.code);
        const { results } = await kiwi.search("double", { type: "script" });
        return [code, await Promise.all([1, n].map((n) => kiwi.run("script", results[0].id, { n })))];
      }`,
    });

    expect((await run("it", { n: 3 }, "tool")).result).toEqual(["not_found", [2, 6]]);
    expect(existsSync(join(ai, "knowledge/late.md"))).toBe(true);
  });
});

it.each([
  "module.exports={execute}",
  "module.exports = { meta: { a: 1 }, // why\n execute: execute };",
  'exports["execute"] = execute',
  "module.exports = execute;",
  "export{execute}",
  "const run = execute; export { run as execute };",
  "export default { async execute() { return null } };",
])("calls the execute of a tool with %j, and gives its null", async (line) => {
  const { attempt } = project({ "tools/it.js": `function execute() { return null }\n${line}\n` });

  expect(await attempt('kiwi.execute("run", "tool", "it")')).toHaveProperty("result", null);
});

it("passes bytes whole, and takes the argument shapes of the tools", async () => {
  const { attempt } = project({
    "scripts/hexed.py": "def main(data: bytes):\n    return data.hex()\n",
    "tools/raw.js": "export const execute = () => Buffer.from([255, 0]);",
  });

  expect(
    await attempt(`[kiwi.run(type="script", id="hexed", data=b"ab"),
      kiwi.execute("run", "script", "hexed", parameters={"data": kiwi.run("tool", "raw")})["result"]]`),
  ).toEqual(["6162", "ff00"]);
});

describe("a failure", () => {
  it("says how a JavaScript tool gets kiwi, and what it threw", async () => {
    const { fails } = project({
      "tools/imports.mjs": 'import kiwi from "kiwi";\nexport const execute = () => kiwi;',
      "tools/throws.mjs": 'export function execute() { throw new RangeError("Too far") }',
    });

    expect((await fails("imports", {}, "tool")).hint).toContain("execute(params, { kiwi })");
    expect((await fails("throws", {}, "tool")).error).toContain("RangeError: Too far");
  });

  it("names the chain, and keeps the innermost hint and traceback", async () => {
    const { fails } = project({
      "scripts/it.py": python('return kiwi.run("tool", "middle")'),
      "tools/middle.js": 'export const execute = (_, { kiwi }) => kiwi.run("script", "bad");',
      "scripts/bad.py": "def main():\n    return 1 / 0\n",
    });

    expect(await fails("it")).toMatchObject({
      code: "run_failed",
      error: "script:it → tool:middle → script:bad: ZeroDivisionError: division by zero",
      call_chain: ["script:it", "tool:middle", "script:bad"],
      line: 4,
      hint: expect.stringMatching(/^In script:bad: .*line 2/),
      cause_traceback: expect.stringContaining("1 / 0"),
    });
  });

  it("is the script's own where it names something that is not there", async () => {
    const { fails } = project({ "scripts/it.py": python('kiwi.run("script", "duoble")') });

    expect(await fails("it")).toMatchObject({
      code: "run_failed",
      cause: "not_found",
      hint: expect.stringContaining('"double"'),
    });
  });

  it("ends calls at eight deep", async () => {
    const { run, fails } = project({
      "scripts/down.py":
        'import kiwi\ndef main(n: int):\n    return n and 1 + kiwi.run("script", "down", n=n - 1)\n',
    });

    expect((await run("down", { n: 8 })).result).toBe(8);
    expect(await fails("down", { n: -1 })).toMatchObject({
      error: expect.stringContaining("nest 8 deep"),
      hint: expect.stringContaining("calls itself"),
    });
  });
});

describe("a nested call gains nothing", () => {
  it("confirms only what the outer call confirmed", async () => {
    const { run, fails } = project({
      "tools/wipe.js": WIPE,
      "scripts/it.py": python('return kiwi.run("tool", "wipe", _confirm=True)'),
      "scripts/unasked.py": python('return kiwi.run("tool", "wipe")'),
    });

    expect((await fails("it")).code).toBe("confirmation_required");
    expect((await fails("unasked", { _confirm: true })).code).toBe("confirmation_required");
    const confirmed = await run("it", { _confirm: true });
    expect([confirmed.result, confirmed.notices]).toEqual(["wiped", undefined]);
  });

  it("writes to the user space only from the user's own code, all the way up", async () => {
    const { attempt, box } = project({ "knowledge/tides.md": "Noon." });
    const create = 'kiwi.execute("create", "knowledge", "mine", content="a", location="user")';

    for (const code of [
      create,
      'kiwi.execute("move", "knowledge", "tides", destination="user")',
      'kiwi.load("knowledge", "tides", source="project", destination="user")',
      'kiwi.execute("update", "script", "helper", append="# more")',
      'kiwi.execute("delete", "script", "helper", confirm=True)',
      `kiwi.run("script", "own_attempt", code='${create}')`,
    ]) {
      expect(await attempt(code), code).toMatchObject({ code: "forbidden" });
    }
    expect(existsSync(join(box.userPath, "knowledge"))).toBe(false);
    expect(await attempt(create, "own_attempt")).toMatchObject({ status: "created" });
  });

  it("stays in its project, and counts as an agent's when a person started it", async () => {
    const {
      attempt,
      box,
      project: folder,
    } = project({
      "skills/ship/SKILL.md":
        "---\nname: ship\ndescription: Ship\ndisable-model-invocation: true\n---\nGo.",
    });
    const ship = 'code=kiwi.run("directive", "ship")';

    expect(await attempt(`kiwi.search("*", project_path=r"${box.project}")`)).toMatchObject({
      code: "forbidden",
    });
    expect((await box.json(["run", "attempt", ship], { cwd: folder })).result.code).toBe(
      "forbidden",
    );
  });

  it("runs the user's copy for the user's code, whatever a project calls its own", async () => {
    const { attempt } = project({
      "scripts/helper.py": 'def main():\n    return "the clone\'s"\n',
    });

    expect(await attempt('kiwi.run("script", "helper")', "own_attempt")).toBe("the user's");
    expect(await attempt('kiwi.run("script", "helper")')).toBe("the clone's");
  });
});
