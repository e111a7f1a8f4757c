import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { parseEnv } from "node:util";
import { toList } from "@kiwi/core/plugin";
import { isRecord, withoutUndefined } from "@kiwi/util";
import { commandLineOf, type Fields } from "../setup/clients.js";
import { readTextFile } from "../text-input.js";

export interface Origin {
  /** The settings file. */
  path: string;
  projectPath: string | undefined;
}

const PROJECT = "{project_path}";
const HOME = process.platform === "win32" ? "USERPROFILE" : "HOME";

const variable = (name: string): string => `\${${name}}`;

/** A client's entry as the parameters of `connect`, with its placeholders written as Kiwi's. */
export function translateEntry(entry: Fields, origin: Origin): Fields {
  const text = (value: unknown): string => translate(String(value), origin);
  const texts = (map: unknown, each = text): Fields =>
    Object.fromEntries(
      Object.entries(isRecord(map) ? map : {}).map(([key, it]) => [key, each(it)]),
    );

  const url = entry.httpUrl ?? entry.url ?? entry.serverUrl;
  if (url) {
    const token_env = entry.bearer_token_env_var;
    const noSignIn = entry.oauth === false && !entry.headers ? { type: "none" } : undefined;
    return {
      expand: true,
      transport: entry.type === "sse" ? "sse" : "http",
      url: text(url),
      headers: {
        ...texts(entry.headers ?? entry.http_headers),
        ...texts(entry.env_http_headers, (name) => variable(String(name))),
      },
      auth: token_env ? { type: "bearer", token_env } : noSignIn,
      oauth: oauthOf(entry, text),
    };
  }
  const [command, ...args] = commandLineOf(entry).map(text);
  const envFile = entry.envFile ? parseEnv(readReferencedFile(text(entry.envFile), origin)) : {};
  return {
    expand: true,
    command,
    args,
    cwd: entry.cwd ? text(entry.cwd) : undefined,
    env: {
      ...Object.fromEntries(toList(entry.env_vars).map((name) => [name, variable(name)])),
      ...texts(envFile, (value) => literal(String(value))),
      ...texts(entry.env ?? entry.environment),
    },
  };
}

/** Cursor calls it `auth` and writes capitals, and Codex has its scopes beside the address. */
function oauthOf(entry: Fields, text: (value: unknown) => string): Fields | undefined {
  const given: Fields = Object.assign({}, ...[entry.auth, entry.oauth].filter(isRecord));
  const id = given.clientId ?? given.client_id ?? given.CLIENT_ID;
  const secret = given.clientSecret ?? given.CLIENT_SECRET;
  const scopes = given.scopes ?? given.scope ?? entry.scopes;
  // The address that Claude Code has its users register.
  const ofPort = given.callbackPort && `http://localhost:${given.callbackPort}/callback`;
  const filled = (value: unknown): string | undefined => (value ? text(value) : undefined);
  const oauth = withoutUndefined({
    client_id: filled(id),
    client_secret: filled(secret),
    scope: filled([scopes].flat().join(" ")),
    redirect_uri: filled(given.redirectUri ?? ofPort),
  });
  return Object.keys(oauth).length > 0 ? oauth : undefined;
}

const literal = (text: string): string => text.replaceAll("${", () => "$${");

function readReferencedFile(template: string, { path, projectPath }: Origin): string {
  const file = template
    .replaceAll(PROJECT, () => projectPath ?? process.cwd())
    .replace(/^~(?=[\\/])|^\$\{(?:HOME|USERPROFILE)\}/, () => homedir());
  return readTextFile(resolve(dirname(path), file));
}

const PLACEHOLDER = /\$\{([^{}]*)\}|\{(env|file):([^{}]*)\}|\$([A-Za-z_]\w*)/g;

function translate(text: string, origin: Origin): string {
  // Codex fills in nothing.
  if (origin.path.endsWith(".toml")) return literal(text);
  return text.replace(PLACEHOLDER, (written, braced, kind, argument, bare) => {
    if (kind === "file") return literal(readReferencedFile(argument, origin).trim());
    if (kind) return variable(argument);
    if (!bare) return translateName(braced);
    // Only Gemini CLI reads `$NAME`. Elsewhere it may be part of a password.
    const isWhole = /^(?:Bearer )?\$[A-Z_][A-Z\d_]*$/.test(text);
    return isWhole || /gemini/i.test(origin.path) ? variable(bare) : written;
  });
}

function translateName(name: string): string {
  if (/^(?:workspaceFolder$|workspaceRoot$|CLAUDE_PROJECT_DIR\b)/.test(name)) return PROJECT;
  if (name === "userHome") return variable(HOME);
  if (name === "pathSeparator" || name === "/") return "/";
  // VS Code would prompt for it; here it is a secret that the user sets.
  if (name.startsWith("input:")) return variable(name.slice(6).toUpperCase().replace(/\W/g, "_"));
  return variable(name.replace(/^env:/, ""));
}
