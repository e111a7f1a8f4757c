import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { failure, printsArguments, toolKiwi } from "../../../../test/helpers/tool-kiwi.js";

const AWKWARD = `it's "a" $(touch ran) \`touch ran\`; \${HOME} {project_path} *`;
const WORD = { parameters: [{ name: "word" }] };

describe("a parameter's value is data", () => {
  it("in an argument", async () => {
    const { run } = await toolKiwi({ "say.yaml": printsArguments(["{word}", `<\${word}>`], WORD) });

    expect((await run("say", { word: AWKWARD })).result).toEqual([AWKWARD, `<${AWKWARD}>`]);
  });

  it("in a shell's script, however it is quoted there", async () => {
    const config = { command: "bash", args: ["-c", `printf '%s\\n' {word} "<{word}>" '[{word}]'`] };
    const { run, project_path } = await toolKiwi({
      "say.yaml": { executor_id: "subprocess", config, ...WORD },
    });

    expect((await run("say", { word: AWKWARD })).stdout).toBe(
      `${AWKWARD}\n<${AWKWARD}>\n[${AWKWARD}]\n`,
    );
    expect(existsSync(join(project_path, "ran"))).toBe(false);
  });

  it.each(["bash", "sh"])(
    "after a comment, in a substitution and in a here-document of %s",
    async (command) => {
      const script = [
        "# Don't lose it.",
        `echo "$(printf '<%s>' {word} "{word}" '{word}')"`,
        "cat <<END\nIt's {word}\nEND",
        "echo $(({n} + 1)) {word}",
      ].join("\n");
      const parameters = [{ name: "word" }, { name: "n", type: "integer" }];
      const { run } = await toolKiwi({
        "say.yaml": {
          executor_id: "subprocess",
          config: { command, args: ["-c", script] },
          parameters,
        },
      });

      expect((await run("say", { word: AWKWARD, n: 1 })).stdout).toBe(
        `${`<${AWKWARD}>`.repeat(3)}\nIt's ${AWKWARD}\n2 ${AWKWARD}\n`,
      );
    },
  );

  it.each([
    ["python3", "-u", "-c", "print('{word}')"],
    [process.execPath, "-p", "'{word}'"],
    ["env", "sh", "-c", "echo {word}"],
  ])("or is refused, inside the code of %s", async (command, ...args) => {
    const { run } = await toolKiwi({
      "say.yaml": { executor_id: "subprocess", config: { command, args }, ...WORD },
    });

    expect((await run("say", { word: "Zoë at 7" })).stdout).toBe("Zoë at 7\n");
    expect((await failure(run("say", { word: AWKWARD }))).code).toBe("invalid_argument");
  });

  it("after a flag that is a script's own, and no interpreter's", async () => {
    const config = { command: "bash", args: [".ai/tools/show.sh", "-c", "<{word}>"] };
    const { run } = await toolKiwi({
      "say.yaml": { executor_id: "subprocess", config, ...WORD },
      "show.sh": 'printf %s "$2"\n',
    });

    expect((await run("say", { word: AWKWARD })).stdout).toBe(`<${AWKWARD}>`);
  });

  it("and, undeclared, takes the place of neither a variable nor braces in code", async () => {
    const { run } = await toolKiwi(
      { "say.yaml": printsArguments([`\${PLACE}`, "f'{x}'", "{x}"]) },
      { env: { PLACE: "home" } },
    );

    expect((await run("say", { PLACE: "away", x: "1" })).result).toEqual(["home", "f'{x}'", "1"]);
  });
});

it("checks parameters against the schema before anything runs", async () => {
  const input_schema = {
    type: "object",
    properties: {
      rows: { type: "integer", minimum: 1 },
      side: { type: "string", enum: ["north"] },
    },
    required: ["rows"],
  };
  const { run } = await toolKiwi({ "sow.yaml": printsArguments([], { input_schema }) });

  for (const wrong of [
    {},
    { rows: "many" },
    { rows: 0 },
    { rows: 1, side: "up" },
    { rows: 1, row: 2 },
  ]) {
    expect((await failure(run("sow", wrong))).code).toBe("invalid_argument");
  }
  expect(await run("sow", { rows: "2", dry_run: true })).toMatchObject({
    action: "dry_run",
    parameters: { rows: 2 },
  });
  expect((await run("sow", { rows: "2" })).result).toEqual(["--rows", "2"]);
});

it("fills the config's own keys, its input and its folder, and tells of an unset variable", async () => {
  const config = {
    command: "cat",
    greeting: "Hello",
    input_data: `{greeting} {word}\${NOBODY} $\${kept}`,
    cwd: ".ai",
  };
  const { run } = await toolKiwi({ "say.yaml": { executor_id: "subprocess", config, ...WORD } });

  expect(await run("say", { word: "Ada" })).toMatchObject({
    stdout: `Hello Ada \${kept}`,
    notices: [expect.stringContaining("NOBODY")],
  });
});

it("reports a missing command, a failure and a time-out as a script's are", async () => {
  const of = (command: string, args: string[] = []) => ({
    executor_id: "subprocess",
    config: { command, args, timeout: 0.2 },
  });
  const { run } = await toolKiwi({
    "absent.yaml": of("no-such-program"),
    "fails.yaml": of("false"),
    "slow.yaml": of("sleep", ["60"]),
  });

  expect((await failure(run("absent"))).code).toBe("missing_dependency");
  expect((await failure(run("fails", { _timeout: 60 }))).code).toBe("run_failed");
  expect((await failure(run("slow"))).code).toBe("timeout");
});

it("calls a Python tool's execute in each of its forms, even beside a main", async () => {
  const python = (code: string) =>
    `__executor_id__ = "python_runtime"\nCONFIG = {"unit": "m"}\ndef main(n: int = 0): return "main"\n${code}\n`;
  const { run, project_path } = await toolKiwi({
    "a.py": python("def execute(config, params): return [config['unit'], params['n']]"),
    "b.py": python(
      "def execute(action, project_path, params): return [action, project_path, params['n']]",
    ),
    "c.py": python("from lib.twice import twice\nasync def execute(n: int): return twice(n)"),
    "lib/twice.py": "def twice(n): return 2 * n\n",
  });

  expect((await run("a", { n: 2 })).result).toEqual(["m", 2]);
  expect((await run("b", { action: "go", n: 2 })).result).toEqual(["go", project_path, 2]);
  expect((await run("c", { n: "2" })).result).toBe(4);
});

it("runs code on a user's own runtime, with its path first and the flags last", async () => {
  const { run } = await toolKiwi({
    "own.yaml": {
      tool_type: "runtime",
      executor_id: "subprocess",
      env_config: { interpreter: { type: "venv_python", var: "MY_PYTHON", fallback: "python3" } },
      config: { command: `\${MY_PYTHON}`, args: ["middle"] },
    },
    "argv.py": '__executor_id__ = "own"\nimport json, sys\nprint(json.dumps(sys.argv[1:]))\n',
  });

  const { result } = await run("argv", { low_celsius: -3, beds: ["a"], clear: true, wet: false });

  expect(result).toEqual(["middle", "--low_celsius=-3", "--beds", '["a"]', "--clear"]);
});

it("gives JavaScript and shell programs their parameters as flags, in --params and on input", async () => {
  const { run } = await toolKiwi({
    "main.js": "if (require.main === module) console.log(JSON.stringify(process.argv.slice(2)));\n",
    "older.mjs": 'console.log(process.argv[process.argv.indexOf("--params") + 1]);\n',
    "logs.js": 'exports.execute = async ({ n }) => { console.log("working"); return n + 1; };\n',
    "input.sh": "cat\n",
  });

  expect((await run("main", { n: 1 })).result).toEqual(["--n", "1"]);
  expect((await run("older", { n: 1 })).result).toEqual({ n: 1 });
  expect(await run("logs", { n: 1 })).toMatchObject({ result: 2, stderr: "working\n" });
  expect((await run("input", { word: AWKWARD })).result).toEqual({ word: AWKWARD });
});

it("runs shell and JavaScript tools as Windows saves them", async () => {
  const { run } = await toolKiwi({
    "crlf.sh": "\ufeffif true; then\r\n  echo '\"café\"'\r\nfi\r\n",
    "wide.mjs": Buffer.from('\ufeffexport const execute = () => "café";\r\n', "utf16le"),
  });

  expect((await run("crlf")).result).toBe("café");
  expect((await run("wide")).result).toBe("café");
});

it("runs a script that a tool.yaml beside it describes, by either name", async () => {
  const { run } = await toolKiwi({
    "area/tool.yaml": {
      tool_id: "area",
      tool_type: "script",
      executor_id: "python_runtime",
      parameters: [{ name: "side", type: "integer", default: 3 }],
    },
    "area/measure.py": "def main(side): return side * side\n",
  });

  expect((await run("area")).result).toBe(9);
  expect((await run("measure", { side: "4" })).result).toBe(16);
});
