import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ROOT } from "../../scripts/lib/workspace.js";

export const KIWI = join(ROOT, "apps/mcp-server/bin/kiwi.js");

/** The environment in which a server sees files as on macOS and Windows. */
export const WITHOUT_WATCHES = {
  OTHER_SYSTEMS: "1",
  NODE_OPTIONS: `--require ${JSON.stringify(join(ROOT, "test/helpers/other-systems.cjs"))}`,
};

/** A project, a user space and a cache in a folder that is removed when the process ends. */
export function temporarySpaces() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "kiwi-bench-")));
  process.on("exit", () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const project = join(root, "project");
  mkdirSync(join(project, ".ai"), { recursive: true });
  const inherited = Object.entries(process.env).filter(([name]) => !/^(KIWI|SUPABASE)_/.test(name));
  const userPath = join(root, "user");
  const cachePath = join(root, "cache");
  return {
    root,
    project,
    userPath,
    cachePath,
    env: {
      ...Object.fromEntries(inherited),
      KIWI_USER_PATH: userPath,
      KIWI_CACHE_PATH: cachePath,
      KIWI_EMBEDDINGS: "off",
    },
    /** Writes a file below the project's `.ai`, and returns its absolute path. */
    write(path, content) {
      const file = join(project, ".ai", path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
      return file;
    },
  };
}

/** Starts any stdio server under the official client. */
export async function startServer({
  command = process.execPath,
  args,
  env,
  cwd,
  clientName = "kiwi-bench",
}) {
  const transport = new StdioClientTransport({ command, args, env, cwd, stderr: "ignore" });
  const client = new Client({ name: clientName, version: "1.0.0" });
  await client.connect(transport);
  return {
    client,
    pid: transport.pid,
    /** The text of a tool's answer. A failure throws, so that none is ever timed as a success. */
    async text(name, input) {
      const result = await client.callTool({ name, arguments: input }, undefined, {
        timeout: 3_600_000,
      });
      if (result.isError) throw new Error(`${name} failed: ${result.content[0]?.text}`);
      return result.content[0]?.text;
    },
    residentMegabytes: () =>
      Number(execFileSync("ps", ["-o", "rss=", "-p", `${transport.pid}`])) / 1024,
    close: () => client.close(),
  };
}

/** Starts the built Kiwi on those spaces. Its `call` returns a tool's reply, parsed. */
export async function startKiwi(spaces, { command, env, clientName } = {}) {
  const server = await startServer({
    command,
    clientName,
    args: [KIWI, "serve", "--project", spaces.project],
    env: { ...spaces.env, ...env },
  });
  return { ...server, call: async (name, input) => JSON.parse(await server.text(name, input)) };
}
