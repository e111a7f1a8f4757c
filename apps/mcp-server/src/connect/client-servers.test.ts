import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { readClientServers } from "./client-servers.js";
import { translateEntry } from "./translate-entry.js";

const url = "https://host.invalid/mcp";
const KEY = `\${KEY}`;

function serversIn(name: string, content: string | object, beside: Record<string, string> = {}) {
  const projectPath = mkdtempSync(join(tmpdir(), "kiwi-settings-"));
  for (const variable of ["HOME", "USERPROFILE"]) vi.stubEnv(variable, join(projectPath, "home"));
  vi.stubEnv("CLAUDE_CONFIG_DIR", "");
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(projectPath, { recursive: true });
  });
  const text = typeof content === "string" ? content : JSON.stringify(content);
  for (const [file, held] of Object.entries({ ...beside, [name]: text })) {
    mkdirSync(dirname(join(projectPath, file)), { recursive: true });
    writeFileSync(join(projectPath, file), held.replace("HERE", projectPath));
  }
  const path = join(projectPath, name);
  return { servers: readClientServers(path, projectPath), origin: { path, projectPath } };
}

function read(...file: Parameters<typeof serversIn>) {
  const { servers, origin } = serversIn(...file);
  return Object.fromEntries(
    servers.map(({ name, entry, skip }) => [name, skip ?? translateEntry(entry, origin)]),
  );
}

const toolsIn = (...file: Parameters<typeof serversIn>) =>
  Object.fromEntries(
    serversIn(...file).servers.map(({ name, tools, skip }) => [name, skip ?? tools.join(" ")]),
  );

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

it("reads each client's settings for signing in", () => {
  const mcpServers = {
    claude: { url, oauth: { clientId: "a", callbackPort: 8080, scopes: "x y" } },
    gemini: { url, oauth: { clientId: "a", clientSecret: `\${APP}`, scopes: ["x", "y"] } },
    cursor: { url, auth: { CLIENT_ID: "a", CLIENT_SECRET: `\${env:APP}` } },
    off: { url, oauth: false },
  };

  expect(read("mcp.json", JSON.stringify({ mcpServers }))).toMatchObject({
    claude: { oauth: { scope: "x y", redirect_uri: "http://localhost:8080/callback" } },
    gemini: { oauth: { client_id: "a", client_secret: `\${APP}`, scope: "x y" } },
    cursor: { oauth: { client_id: "a", client_secret: `\${APP}` } },
    off: { auth: { type: "none" }, oauth: undefined },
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

const OFF = "it is turned off";

it("takes the allowed and denied tools from a server's entry", () => {
  const codex = `[mcp_servers.a]\ncommand = "a"\nenabled_tools = ["x", "y"]\ndisabled_tools = ["y"]
[mcp_servers.b]\ncommand = "b"\nenabled_tools = []\n[mcp_servers.c]\ncommand = "c"\n`;
  const mcpServers = { a: { url, disabledTools: ["x"] }, b: { url, tools: ["y"] } };

  expect(toolsIn("config.toml", codex)).toEqual({ a: "x y !y", b: "!*", c: "*" });
  expect(toolsIn("mcp.json", { mcpServers })).toEqual({ a: "* !x", b: "y" });
});

it("follows Gemini CLI's lists of tools and of servers", () => {
  const a = { url, includeTools: ["x(1)", "y"], excludeTools: ["y"] };
  const settings = {
    mcpServers: { a, b: { url }, c: { url }, d: { url } },
    mcp: { allowed: ["a", "b", "d"], excluded: ["b"] },
    tools: { exclude: ["a__z"] },
  };
  const beside = { "mcp-server-enablement.json": '{"d": {"enabled": false}}' };

  expect(toolsIn("settings.json", settings, beside)).toEqual({
    a: "x y !y !a__z !z",
    b: OFF,
    c: OFF,
    d: OFF,
  });
});

it("follows opencode's patterns, in their order", () => {
  const settings = {
    mcp: { "my.a": { url }, b: { url } },
    tools: { "my*": false, my_a_read: true, bash: false },
    permission: { "*_wipe": "deny", b_ask: "ask" },
  };

  expect(toolsIn("opencode.json", settings)).toEqual({
    "my.a": "* !* read !*_wipe !wipe",
    b: "* !*_wipe !wipe ask",
  });
});

it("follows Claude Code's rules in the project's settings and the user's", () => {
  const denying = (...deny: string[]) => JSON.stringify({ permissions: { deny } });
  const mcpServers = { a: { url }, ab: { url }, c: { url }, d: { url } };
  const beside = {
    ".claude/settings.json": denying("mcp__a__wipe", "mcp__ab", "Bash(rm *)"),
    ".claude/settings.local.json": '{"disabledMcpjsonServers": ["c"]}',
    "home/.claude/settings.json": denying("mcp__a__drop_*"),
    "home/.claude.json": '{"projects": {"HERE": {"disabledMcpServers": ["d"]}}}',
  };

  expect(toolsIn(".mcp.json", { mcpServers }, beside)).toEqual({
    a: "* !drop_* !wipe",
    ab: "* !*",
    c: OFF,
    d: OFF,
  });
});
