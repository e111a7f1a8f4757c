import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { startServer } from "./client.js";

export const PEERS = { "@tobilu/qmd": "2.8.3", "@modelcontextprotocol/server-memory": "2026.8.31" };

const run = (command, args, options) =>
  execFileSync(command, args, { stdio: ["ignore", "ignore", "inherit"], ...options });

/** qmd needs Node 22 or later. */
function nodeForQmd(cache) {
  if (Number.parseInt(process.versions.node, 10) >= 22) return process.execPath;
  const node = join(cache, "node/bin/node");
  try {
    const create = ["create", "-qy", "-p", join(cache, "node"), "-c", "conda-forge", "nodejs=24"];
    if (!existsSync(node)) run("micromamba", create);
    return node;
  } catch {
    console.error("Run this on Node 22 or later, or install micromamba so that it can fetch one.");
    process.exit(2);
  }
}

function install(cache, node) {
  const version = execFileSync(node, ["--version"], { encoding: "utf8" }).trim();
  const folder = join(cache, `peers-${Object.values(PEERS).join("-")}-${version}`);
  const done = join(folder, "installed");
  if (!existsSync(done)) {
    console.error(`Installing the peers in ${folder}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), JSON.stringify({ dependencies: PEERS }));
    const PATH = dirname(node) + delimiter + process.env.PATH;
    run("npm", ["install", "--prefix", folder], { env: { ...process.env, PATH } });
    writeFileSync(done, "");
  }
  return { modules: join(folder, "node_modules"), version };
}

/** The two peers, each with these notes. qmd reads the same files as Kiwi. */
export function peersFor({ cache, spaces, notes }) {
  const node = nodeForQmd(cache);
  const { modules, version } = install(cache, node);
  const qmdMain = join(modules, "@tobilu/qmd/dist/cli/qmd.js");
  const memoryMain = join(modules, "@modelcontextprotocol/server-memory/dist/index.js");
  const memoryFile = join(spaces.root, "memory.jsonl");
  const entities = notes.map(({ id, title, body }) =>
    JSON.stringify({ type: "entity", name: id, entityType: "note", observations: [title, body] }),
  );
  writeFileSync(memoryFile, entities.join("\n"));
  let indexes = 0;
  const qmdPlace = () => {
    const home = join(spaces.root, `qmd-${indexes}`);
    mkdirSync(home, { recursive: true });
    return { cwd: home, env: { PATH: process.env.PATH, HOME: home } };
  };

  return {
    qmd: {
      nodeVersion: version,
      /** Builds a new index, which later servers use. */
      index() {
        indexes++;
        const folder = join(spaces.project, ".ai/knowledge");
        run(node, [qmdMain, "collection", "add", folder, "--name", "notes"], qmdPlace());
      },
      start: () => startServer({ command: node, args: [qmdMain, "mcp"], ...qmdPlace() }),
      search: (server, query) =>
        server.text("query", { searches: [{ type: "lex", query }], rerank: false }),
    },
    memory: {
      start: () => startServer({ args: [memoryMain], env: { MEMORY_FILE_PATH: memoryFile } }),
      search: (server, query) => server.text("search_nodes", { query }),
    },
  };
}
