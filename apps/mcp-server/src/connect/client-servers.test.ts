import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { readClientServers } from "./client-servers.js";
import { translateEntry } from "./translate-entry.js";

const url = "https://host.invalid/mcp";
const KEY = `\${KEY}`;

function read(name: string, content: string | object, beside: Record<string, string> = {}) {
  const projectPath = mkdtempSync(join(tmpdir(), "kiwi-settings-"));
  onTestFinished(() => rmSync(projectPath, { recursive: true }));
  const text = typeof content === "string" ? content : JSON.stringify(content);
  for (const [file, held] of Object.entries({ ...beside, [name]: text })) {
    writeFileSync(join(projectPath, file), held.replace("HERE", projectPath));
  }
  const path = join(projectPath, name);
  return Object.fromEntries(
    readClientServers(path, projectPath).map(({ name, entry, skip }) => [
      name,
      skip ?? translateEntry(entry, { path, projectPath }),
    ]),
  );
}

it("reads Claude's settings, with the servers of this project alone", () => {
  const servers = read(".claude.json", {
    mcpServers: {
      a: {
        command: "a",
        args: [`\${CLAUDE_PROJECT_DIR:-.}/x`],
        env: { K: `\${KEY:-none}`, P: "pa$word" },
      },
    },
    projects: {
      HERE: { mcpServers: { b: { type: "sse", url } } },
      "/other": { mcpServers: { c: { url } } },
    },
  });

  expect(Object.keys(servers)).toEqual(["a", "b"]);
  expect(servers).toMatchObject({
    a: { command: "a", args: ["{project_path}/x"], env: { K: `\${KEY:-none}`, P: "pa$word" } },
    b: { transport: "sse", url },
  });
});

it("reads those of Cursor and VS Code, with comments, inputs and an envFile", () => {
  const text = `\ufeff{ // mine\r\n "servers": {
    "a": { "type": "stdio", "command": "a", "env": { "K": "\${env:KEY}" }, "envFile": "\${workspaceFolder}/a.env" },
    "b": { "url": "${url}", "headers": { "X-Key": "\${input:api-key}" } }, } }`;

  expect(read("mcp.json", text, { "a.env": "MODE=calm\n" })).toMatchObject({
    a: { env: { K: KEY, MODE: "calm" } },
    b: { headers: { "X-Key": `\${API_KEY}` } },
  });
});

it("reads Codex's, in which nothing is a placeholder", () => {
  const text = `[mcp_servers.a]\ncommand = "a"\nargs = ["${KEY}"]\nenv_vars = ["KEY"]\ncwd = "/srv"
[mcp_servers.b]\nurl = "${url}"\nbearer_token_env_var = "KEY"\nhttp_headers = { X-Team = "blue" }
[mcp_servers.c]\ncommand = "c"\nenabled = false\n`;

  expect(read("config.toml", text)).toMatchObject({
    a: { args: [`$${KEY}`], env: { KEY }, cwd: "/srv" },
    b: { auth: { type: "bearer", token_env: "KEY" }, headers: { "X-Team": "blue" } },
    c: "it is turned off",
  });
});

it("reads those of Gemini CLI and opencode", () => {
  const gemini = { mcpServers: { a: { httpUrl: url, headers: { Authorization: "Bearer $KEY" } } } };
  const opencode = {
    mcp: {
      a: { type: "local", command: ["a", "--quiet"], environment: { K: "{env:KEY}" } },
      b: { type: "remote", url, headers: { "X-Key": "{file:key.txt}" } },
      library: { type: "local", command: ["node", "/opt/kiwi/bin/kiwi.js", "serve"] },
    },
  };

  expect(read("settings.json", gemini)).toMatchObject({
    a: { url, headers: { Authorization: `Bearer ${KEY}` } },
  });
  expect(read("opencode.jsonc", opencode, { "key.txt": "k-77120\n" })).toMatchObject({
    a: { command: "a", args: ["--quiet"], env: { K: KEY } },
    b: { headers: { "X-Key": "k-77120" } },
    library: "it is Kiwi",
  });
});

it("names the line of a file that cannot be parsed", () => {
  expect(() => read("mcp.json", '{\n"mcpServers": {\n"a" 1 } }')).toThrow("line 3");
  expect(() => read("mcp.json", "{}")).toThrow("names no MCP server");
});
