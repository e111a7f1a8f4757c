import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { toolKiwi } from "../../../../test/helpers/tool-kiwi.js";
import { toyTool } from "../../../../test/helpers/toy-server.js";
import { streamable, webServer } from "../../../../test/helpers/web-servers.js";

it("writes a file for each of 130 tools, and one from the last page is found and runs", async () => {
  const inputSchema = {
    type: "object",
    properties: { depth: { type: "integer" } },
    required: ["depth"],
  };
  const tools = Array.from({ length: 129 }, (_, n) => toyTool(`t${n}`));
  const { url } = await webServer(
    streamable([...tools, toyTool("dig", { description: "Dig a trench.", inputSchema })]),
  );
  const { connect, run, load, kiwi, project_path } = await toolKiwi();

  const reply = await connect("toy", { url, transport: "sse" });

  expect(reply).toMatchObject({ status: "connected", count: 130, transport: "http" });
  expect(reply.tools).toContain("toy__dig");
  expect(readdirSync(join(project_path, ".ai/tools/mcp/toy"))).toHaveLength(130);
  expect((await kiwi.search({ query: "trench" })).results).toMatchObject([
    { id: "toy__dig", signature: "depth: integer" },
  ]);
  expect((await load("toy__dig")).metadata).toMatchObject({
    requires: ["mcp.toy"],
    category: "mcp/toy",
  });
  expect((await run("toy__dig", { depth: "2" })).result).toEqual({
    name: "dig",
    arguments: { depth: 2 },
  });
});
