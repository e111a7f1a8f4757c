import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, it } from "vitest";
import { withScript } from "../../test/library.js";

describe("a result", () => {
  it("is sensible JSON for what JSON has no form for", async () => {
    const { result } =
      await withScript(`import collections, dataclasses, datetime as dt, decimal, enum, pathlib, uuid
@dataclasses.dataclass
class Bed:
    sown: dt.date
class Unit(str, enum.Enum):
    GRAM = "g"
def main():
    loop = []
    loop.append(loop)
    return {
        "bed": Bed(dt.date(2031, 2, 14)), "set": {3, 1, 2}, "path": pathlib.PurePosixPath("a/b"),
        "numbers": [float("nan"), -float("inf"), 2**70, 2**53 - 1, 1e300, decimal.Decimal("0.10")],
        "keys": {1: 1, None: 2, dt.date(2031, 1, 1): 3, (1, 2): 4}, "unit": Unit.GRAM, "loop": loop,
        "bytes": [b"text", b"\\xff"], "lazy": (n for n in range(2)), "span": dt.timedelta(minutes=1),
        "point": collections.namedtuple("Point", "x")(1), "empty": [None, "", {}], "id": uuid.UUID(int=0),
    }`);
    expect(await result("it")).toEqual({
      bed: { sown: "2031-02-14" },
      set: [1, 2, 3],
      path: "a/b",
      numbers: [null, "-Infinity", "1180591620717411303424", 2 ** 53 - 1, 1e300, "0.10"],
      keys: { 1: 1, null: 2, "2031-01-01": 3, "(1, 2)": 4 },
      unit: "g",
      loop: ["[circular]"],
      bytes: ["text", { base64: "/w==" }],
      lazy: [0, 1],
      span: 60,
      point: { x: 1 },
      empty: [null, "", {}],
      id: "00000000-0000-0000-0000-000000000000",
    });
  });

  it("is not corrupted by anything that is printed", async () => {
    const { run } = await withScript(`import os, sys
def main():
    print('{"decoy": 1}')
    os.write(1, b"\\xff")
    os.system("echo child")
    print("careful", file=sys.stderr)
    return 0`);
    expect(await run("it")).toMatchObject({
      action: "run",
      result: 0,
      stdout: '{"decoy": 1}\n\uFFFDchild\n',
      stderr: "careful\n",
      duration_ms: expect.any(Number),
    });
  });

  it.each([
    [
      "print('working'); print(json.dumps({'a': float('nan'), 'b': 2**70}, indent=1))",
      { a: null, b: `${2n ** 70n}` },
    ],
    ["print('just words')", undefined],
    ["print('[' * 10_000 + ']' * 10_000)", undefined],
    ["def main():\n print('[1]')\n return 0\nif __name__ == '__main__': exit(main())", [1]],
    ["print('[1]'); print('[2]')", undefined],
  ])("of the program %j is the JSON that it printed", async (line, expected) => {
    const { result } = await withScript(`import json\n${line}`);
    expect(await result("it")).toEqual(expected);
  });
});

describe("long output", () => {
  const LONG = `import sys
def main(out: int = 0, err: int = 0, size: int = 1):
    print("é\\n" * out, end="")
    print("e" * err, end="", file=sys.stderr)
    return "r" * size`;

  it.each([20_000, 2_000_000])(
    "of %i lines goes to a file, and the result stays whole",
    async (out) => {
      const { run, kiwi } = await withScript(LONG);
      const reply = await run("it", { out, size: 15_000 });
      expect(reply).toMatchObject({
        truncated: true,
        output_parts: ["stdout"],
        result: "r".repeat(15_000),
      });
      expect(JSON.stringify(reply).length).toBeLessThanOrEqual(24_000);
      expect(reply.stdout).toMatch(/^é\né/);
      expect(readFileSync(reply.output_path, "utf8") === "é\n".repeat(out)).toBe(true);
      const page = await kiwi.load({ type: "job", id: reply.job_id, limit: 4 });
      expect(page.content).toBe("é\né\n");
    },
  );

  it("that is a result is JSON in the file", async () => {
    const { run } = await withScript(LONG);
    const reply = await run("it", { size: 2_000_000 });
    expect(reply.result).toMatch(/^"rrr/);
    expect(JSON.parse(readFileSync(reply.output_path, "utf8"))).toHaveLength(2_000_000);
  });

  it("in several parts is joined under headings, within a lower limit too", async () => {
    const { run } = await withScript(LONG, { limits: { reply_chars: 4_000 } });
    const reply = await run("it", { out: 500_000, err: 5_000, size: 5_000 });
    expect(JSON.stringify(reply).length).toBeLessThanOrEqual(4_000);
    expect(reply.output_parts).toEqual(["stdout", "result", "stderr"]);
    const parts = readFileSync(reply.output_path, "utf8").split(/\n==> \w+ <==\n/);
    expect(parts.map((part) => part.length)).toEqual([1_000_000, 5_002, 5_000]);
    expect(readdirSync(dirname(reply.output_path)).join()).not.toMatch(/\.(stderr|result)/);
  });

  it("of a refused command line gains no traceback under a low limit", async () => {
    const { fails } = await withScript(
      "import os\ndef main():\n    os.write(2, b'usage: it\\nit: error: ' + b'y' * 990)\n    os._exit(2)",
      { limits: { reply_chars: 2_000 } },
    );
    const error = await fails("it");
    expect(error).toMatchObject({ code: "invalid_argument", exit_code: 2 });
    expect(error).not.toHaveProperty("traceback");
  });

  it("of a failure is kept too, and does not crowd out the traceback", async () => {
    const { fails } = await withScript(
      "def main():\n    print('x' * 500_000)\n    raise ValueError('y' * 500_000)",
    );
    const error = await fails("it");
    expect(error).toMatchObject({ code: "run_failed", truncated: true, line: 3 });
    expect(error.traceback).toContain("line 3, in main");
    expect(JSON.stringify(error).length).toBeLessThanOrEqual(24_000);
    expect(readFileSync(error.output_path, "utf8")).toHaveLength(500_001);
  });
});
