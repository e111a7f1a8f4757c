import { withoutUndefined } from "@kiwi/util";
import {
  addCommand,
  type CommandHelp,
  collect,
  jsonObject,
  type KiwiCommand,
  usageError,
} from "../cli/command.js";

export interface ServerOptions {
  transport?: string;
  url?: string;
  auth?: string;
  header?: string[];
  headers?: string;
  command?: string;
  args?: string;
  env?: string[];
  cwd?: string;
  timeout?: string;
}

/** Adds a command with the options that name a server. */
export const addServerCommand = (parent: KiwiCommand, usage: string, help: CommandHelp) =>
  addCommand(parent, usage, help)
    .option("--url <url>", "the address of a server on the network")
    .option("--transport <name>", "stdio, http or sse: the one to try first")
    .option("--auth <json>", '{"type": "bearer", "token_env": …} or {"type": "api_key", …}')
    .option("--header <name: value>", "a header to send; may be repeated", collect)
    .option("--headers <json>", "several headers as one JSON object")
    .option("--command <program>", "a local server's program, in place of the words after --")
    .option("--args <json>", "its arguments as a JSON list")
    .option("--env <name=value>", "a variable for it, or a JSON object; may be repeated", collect)
    .option("--cwd <dir>", "the folder to start it in")
    .option("--timeout <seconds>", "for the whole attempt (default: 10, and 300 for a sign-in)");

/** The parameters of `mcp_discover`. `words` is a local server's command line. */
export function serverFrom(options: ServerOptions, words: string[]): Record<string, unknown> {
  const { transport, url, auth, header = [], headers, env, cwd, timeout } = options;
  const [command, ...args] = options.command ? [options.command, ...words] : words;
  const isAddress = /^https?:\/\//i.test(command ?? "");
  const sent = [...header, ...(headers ? [headers] : [])];
  return withoutUndefined({
    transport,
    url: isAddress ? command : url,
    auth: auth && jsonObject(auth, "--auth"),
    headers: sent.length > 0 ? pairs(sent, "--header", ":") : undefined,
    command: isAddress ? undefined : command,
    args: options.args ?? (args.length > 0 ? args : undefined),
    env: env && pairs(env, "--env", "="),
    cwd,
    timeout,
  });
}

function pairs(words: string[], option: string, mark: string): Record<string, unknown> {
  const entries = words.flatMap((word): [string, unknown][] => {
    if (word.trimStart().startsWith("{")) return Object.entries(jsonObject(word, option));
    const at = word.indexOf(mark);
    if (at > 0) return [[word.slice(0, at).trim(), word.slice(at + 1)]];
    throw usageError(`${option} lacks a "${mark}".`, `Write it as ${option} 'NAME${mark}value'.`);
  });
  return Object.fromEntries(entries);
}
