import { readFileSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { startContext7, startEverything } from "../../../test/helpers/real-servers.js";
import { sandbox } from "./helpers/sandbox.js";

const tool = (action: string, id: string, parameters?: object) => ({
  action,
  type: "tool",
  id,
  parameters,
});

it("lists Context7's tools over http when sse is asked for, through execute and the command", async () => {
  const { settings, stop } = await startContext7();
  onTestFinished(stop);
  const box = sandbox();
  const server = await box.serve();
  const auth = { type: "api_key", header: "Context7-API-Key", key: "made-up-key" };
  const url = settings.url;

  const { result } = await server.execute(
    tool("run", "mcp_discover", { url, transport: "sse", auth }),
  );
  const printed = await box.cli([
    "discover",
    "--transport",
    "sse",
    "--url",
    url,
    "--auth",
    JSON.stringify(auth),
  ]);
  const wrong = await box.cli(["discover", "--url", url.replace("/mcp", "/sse")]);

  expect(result).toMatchObject({ success: true, transport: "http", count: 2 });
  expect(result.tools.map(({ name }: { name: string }) => name)).toContain("resolve-library-id");
  expect(JSON.parse(printed.stdout)).toEqual(result);
  expect(wrong.status).toBe(1);
  expect(JSON.parse(wrong.stdout)).toMatchObject({ success: false, reason: "not_found" });
});

it("discovers, connects, finds and calls the reference server over each transport", async () => {
  const server = await sandbox().serve();

  for (const transport of ["stdio", "http", "sse"]) {
    const { settings, stop } = await startEverything(transport);
    onTestFinished(stop);

    const { result } = await server.execute(tool("run", "mcp_discover", settings));
    const connected = await server.execute(tool("connect", transport, settings));
    const { results } = await server.search({
      query: "sum of two numbers",
      category: `mcp/${transport}`,
    });

    expect(result.transport).toBe(transport);
    // One more, which reads its resources.
    expect(connected).toMatchObject({ status: "connected", count: result.count + 1 });
    expect(results[0]).toMatchObject({
      id: `${transport}__get-sum`,
      signature: "a: number, b: number",
    });
    expect((await server.execute(tool("run", results[0].id, { a: 2, b: "3" }))).result).toContain(
      "is 5",
    );
    const { files } = await server.execute(tool("run", `${transport}__get-tiny-image`));
    expect(readFileSync(files[0]).subarray(1, 4).toString()).toBe("PNG");
  }
  expect((await server.client.listTools()).tools).toHaveLength(4);
});
