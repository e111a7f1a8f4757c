import { defineHandler, type TypeHandler } from "@kiwi/core/plugin";
import type { Variables } from "./runner-types.js";

export interface ScriptOptions {
  /** The server's own environment. The `.env` files are read anew for each run. */
  env?: Variables;
}

export const script = (_options: ScriptOptions = {}): TypeHandler =>
  defineHandler({
    type: "script",
    summary: "Python that runs in a process of its own, with its own dependencies.",
    files: { folder: "scripts", extensions: [".py"], ignore: ["lib", "__init__.py"] },
    format: {
      parse: ({ text }) => ({ metadata: {}, content: text, data: undefined }),
      create: ({ content = "" }) => content,
      edit: ({ text }, { content = text }) => content,
    },
  });
