import { defineHandler, type TypeHandler } from "@kiwi/core/plugin";

export interface ToolOptions {
  /** The environment that tools start from. */
  env?: Record<string, string | undefined>;
  /** Capabilities that no link of a chain may need, such as `net.call` or `mcp.*`. */
  deny?: string[];
}

export const tool = (_options: ToolOptions = {}): TypeHandler =>
  defineHandler({
    type: "tool",
    summary: "A file that names its executor: a program, an HTTP call or another server's tool.",
    files: { folder: "tools", extensions: [".yaml", ".yml", ".py", ".js", ".mjs", ".sh"] },
    format: {
      parse: ({ text }) => ({ metadata: {}, content: text, data: undefined }),
      create: ({ content }) => content ?? "",
      edit: ({ text }, { content }) => content ?? text,
    },
  });
