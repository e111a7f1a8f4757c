import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

const PRELOAD = ["--require", path("loopback-only.cjs")];
const EVERYTHING = path("../../node_modules/@modelcontextprotocol/server-everything/dist/index.js");
const CONTEXT7 = path("../../node_modules/@upstash/context7-mcp/dist/index.js");

async function listening(args, route) {
  const child = spawn(process.execPath, [...PRELOAD, ...args], {
    stdio: ["ignore", "ignore", "pipe"],
    env: {},
  });
  const exited = once(child, "exit");
  let said = "";
  const port = await new Promise((resolve, reject) => {
    child.stderr.on("data", (chunk) => {
      said += chunk;
      const [, found] = /LISTENING (\d+)\n/.exec(said) ?? [];
      if (found) resolve(found);
    });
    exited.then(() => reject(new Error(`The server did not start: ${said}`)));
  });
  return {
    settings: { url: `http://127.0.0.1:${port}${route}` },
    async stop() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}

/** The protocol's reference server. `settings` are the parameters with which Kiwi reaches it. */
export async function startEverything(transport) {
  if (transport === "http") return listening([EVERYTHING, "streamableHttp"], "/mcp");
  if (transport === "sse") return listening([EVERYTHING, "sse"], "/sse");
  const settings = { command: process.execPath, args: [...PRELOAD, EVERYTHING, "stdio"] };
  return { settings, stop: async () => {} };
}

/** Only list its tools: calling one would ask Context7's service. */
export const startContext7 = () => listening([CONTEXT7, "--transport", "http"], "/mcp");
