// A small MCP server whose every answer a test can foresee. Run as a program, it speaks stdio.
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const TOY = { command: process.execPath, args: [fileURLToPath(import.meta.url)] };

const PAGE = 50;
const text = (value) => ({ content: [{ type: "text", text: value }] });

export const toyTool = (name, more = {}) => ({
  name,
  description: `The toy's ${name}.`,
  inputSchema: { type: "object", properties: {} },
  ...more,
});

export const TOY_TOOLS = [
  ...["echo", "about", "fail", "picture", "hang", "crash"].map((name) => toyTool(name)),
  toyTool("wipe", { annotations: { destructiveHint: true } }),
];

const CALLS = {
  about: () => ({
    content: [],
    structuredContent: { pid: process.pid, cwd: process.cwd(), env: process.env },
  }),
  fail: () => ({ ...text("The moon is full."), isError: true }),
  picture: () => ({ content: [{ type: "image", mimeType: "image/png", data: "iVBORw0KGgo=" }] }),
  hang: () => undefined,
  crash() {
    console.error("Out of cheese.");
    process.exit(3);
  },
};

/** The response to a message, if it gets one. Any other tool returns its name and arguments. */
export function answer({ id, method, params }, tools = TOY_TOOLS) {
  if (id === undefined) return undefined;
  const reply = (result) => result && { jsonrpc: "2.0", id, result };
  if (method === "initialize") {
    const serverInfo = { name: "toy", version: "1.0.0" };
    return reply({ protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo });
  }
  if (method === "tools/list") {
    const end = Number(params?.cursor ?? 0) + PAGE;
    const nextCursor = end < tools.length ? String(end) : undefined;
    return reply({ tools: tools.slice(end - PAGE, end), nextCursor });
  }
  if (method === "ping") return reply({});
  if (method !== "tools/call")
    return { jsonrpc: "2.0", id, error: { code: -32601, message: "No." } };
  const echo = () => text(JSON.stringify({ name: params.name, arguments: params.arguments }));
  return reply((CALLS[params.name] ?? echo)());
}

if (process.argv[1] === TOY.args[0]) {
  console.log("A banner that is no message.");
  for await (const line of createInterface({ input: process.stdin })) {
    const response = answer(JSON.parse(line));
    if (response) console.log(JSON.stringify(response));
  }
}
