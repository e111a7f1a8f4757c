import { fileURLToPath } from "node:url";

export const builtinFolder = (): string =>
  fileURLToPath(new URL("../assets/tool", import.meta.url));

export const PRIMITIVES = ["subprocess", "http_client", "mcp_client"] as const;

export type Primitive = (typeof PRIMITIVES)[number];

export const isPrimitive = (name: string): name is Primitive =>
  PRIMITIVES.includes(name as Primitive);

const FILES = [
  "python_runtime",
  "node_runtime",
  "bash_runtime",
  "mcp_stdio",
  "mcp_http",
  "mcp_discover",
];

/** The executors of the earlier Kiwi, and what stands for each now. */
const OLDER_NAMES = {
  python: "python_runtime",
  python_function_runtime: "python_runtime",
  python_script_runtime: "python_runtime",
  python_tool_runtime: "python_runtime",
  mcp_stdio_runtime: "mcp_stdio",
  mcp_http_runtime: "mcp_http",
};

const BY_NAME = new Map([
  ...[...PRIMITIVES, ...FILES].map((name): [string, string] => [name, name]),
  ...Object.entries(OLDER_NAMES),
]);

export const lastSegment = (id: string): string => id.slice(id.lastIndexOf("/") + 1);

/** The built-in that an executor's name means, if any. */
export const builtinNamed = (executor: string): string | undefined =>
  BY_NAME.get(lastSegment(executor));
