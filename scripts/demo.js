// A real MCP client starts the server on a copy of examples/library, and makes an agent's calls.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bootstrap } from "./lib/bootstrap.js";
import { ROOT } from "./lib/workspace.js";

await bootstrap(["app"], { quiet: true });
// These exist only now.
const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = await import("@modelcontextprotocol/sdk/client/stdio.js");

const root = realpathSync(mkdtempSync(join(tmpdir(), "kiwi-demo-")));
const project = join(root, "project");
cpSync(join(ROOT, "examples/library"), join(project, ".ai"), { recursive: true });
let client;

async function step(title, name, input, describe) {
  console.log(`\n${title}\n  > ${name}(${JSON.stringify(input)})`);
  const { content, isError } = await client.callTool({ name, arguments: input });
  const reply = JSON.parse(content[0].text);
  if (isError) throw new Error(`${reply.error} ${reply.hint}`);
  console.log(
    [describe(reply)]
      .flat()
      .join("\n")
      .replace(/^(?=.)/gm, "    "),
  );
  return reply;
}

const found = ({ results }) =>
  results.map(({ type, id, source, signature, description, snippet }) => {
    const inputs = signature ? `(${signature})` : "";
    return `${type} ${id}${inputs} [${source}]: ${description ?? snippet}`;
  });

/** A history for the example's tool to read, made without the user's own settings for git. */
function makeRepository() {
  const env = { PATH: process.env.PATH, HOME: root, GIT_CONFIG_NOSYSTEM: "1" };
  const author = ["-c", "user.name=Demo", "-c", "user.email=demo@example.com"];
  const git = (...args) =>
    execFileSync("git", [...author, ...args], { cwd: project, env, stdio: "pipe" });
  git("init");
  for (const subject of ["Start", "fix: round VAT down", "feat: export invoices"])
    git("commit", "--allow-empty", "-m", subject);
  git("tag", "v2.4.1", "HEAD~2");
}

async function startServer() {
  client = new Client({ name: "kiwi-demo", version: "1.0.0" });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [join(ROOT, "apps/mcp-server/bin/kiwi.js"), "serve", "--project", project],
      env: {
        KIWI_USER_PATH: join(root, "user"),
        KIWI_CACHE_PATH: join(root, "cache"),
        KIWI_EMBEDDINGS: "off",
        KIWI_PYTHON: process.env.KIWI_PYTHON,
      },
    }),
  );
}

const workflow = (action, parameters) => ({
  action,
  type: "directive",
  id: "cut_release",
  parameters,
});
const present = ({ step }) => `Step ${step.number} of ${step.of}: ${step.content}`;

try {
  makeRepository();
  await startServer();
  const { tools } = await client.listTools();
  console.log(
    `Kiwi is serving a copy of examples/library. Its tools: ${tools.map(({ name }) => name).join(", ")}.`,
  );

  await step("1. Search the library", "search", { query: "how do we release" }, found);
  await step(
    "2. Start the workflow: it gives one step at a time",
    "execute",
    workflow("start", { service: "billing" }),
    present,
  );
  await step(
    "3. Go on to the next",
    "execute",
    workflow("advance", { step: 1, note: "No freeze." }),
    present,
  );
  const { result } = await step(
    "4. Run a script that chains a tool, another script and a note, in one call",
    "execute",
    {
      action: "run",
      type: "script",
      id: "draft_release",
      parameters: { service: "billing", tag: "v2.4.1" },
    },
    ({ result, duration_ms }) => `${JSON.stringify(result)} in ${duration_ms} ms`,
  );
  await step(
    "5. Leave a note with the step",
    "execute",
    workflow("advance", { step: 2, note: `It is ${result.version}.` }),
    present,
  );

  console.log("\nThe server is killed, and a new conversation starts.");
  process.kill(client.transport.pid, "SIGKILL");
  await client.close();
  await startServer();
  await step("6. The overview has the open run", "help", {}, ({ help }) => help.split("\n\n")[0]);
  await step("7. Resume it", "execute", workflow("resume"), (reply) => [
    ...reply.done.map(({ name, note }) => `Done: ${name}. ${note}`),
    present(reply),
  ]);
  await step(
    "8. Save what was learnt as a note",
    "execute",
    {
      action: "create",
      type: "knowledge",
      id: "warm-the-cache",
      parameters: {
        title: "Warm the cache",
        content: "Billing is slow after a restart until its cache is warm. See [[rollbacks]].",
      },
    },
    ({ status, path }) => `${status} ${path}`,
  );
  await step(
    "9. Publish it",
    "execute",
    { action: "publish", type: "knowledge", id: "warm-the-cache" },
    ({ status, version, registry }) => `${status} ${version} in ${registry}`,
  );
  await step(
    "10. Find it in the registry, as a colleague would",
    "search",
    { query: "slow restart", source: "registry" },
    found,
  );
  console.log("\nThe copy is now removed. Nothing of yours was read or changed.");
} catch (error) {
  console.error(`The demo stopped: ${error.message}`);
  process.exitCode = 1;
} finally {
  await client?.close();
  rmSync(root, { recursive: true, force: true, maxRetries: 5 });
}
