import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { failure, toolKiwi } from "../../../../test/helpers/tool-kiwi.js";
import { toyTool } from "../../../../test/helpers/toy-server.js";
import { sendJson, webServer } from "../../../../test/helpers/web-servers.js";

const PAGE = 150;
const CONTENTS = {
  "note://1": [{ uri: "note://1", text: '{"as": "written"}' }],
  "shelf://": [
    { uri: "note://1", text: "Tides" },
    { uri: "map://1", mimeType: "image/png", blob: "AAEC" },
  ],
};

/** What it offers may be changed while it runs. A list that is absent has no method. */
async function library(offer: { count?: number; tools?: object[]; templates?: object[] }) {
  const results = {
    initialize: () => ({
      protocolVersion: "2025-06-18",
      capabilities: { resources: {}, tools: offer.tools && {} },
      serverInfo: { name: "library", version: "1" },
    }),
    "tools/list": () => offer.tools && { tools: offer.tools },
    "tools/call": () => ({ content: [{ type: "text", text: "The server's own." }] }),
    "resources/templates/list": () => offer.templates && { resourceTemplates: offer.templates },
    "resources/read": ({ uri }) => CONTENTS[uri] && { contents: CONTENTS[uri] },
    "resources/list"({ cursor = 0 }) {
      const all = Array.from({ length: offer.count ?? 0 }, (_, at) => ({ uri: `note://${at}` }));
      const end = Number(cursor) + PAGE;
      return { resources: all.slice(end - PAGE, end), nextCursor: all[end] && String(end) };
    },
  };
  const { url } = await webServer(({ body }, response) => {
    const { id, method, params } = JSON.parse(body || "{}");
    if (id === undefined) return response.writeHead(202).end();
    const result = results[method]?.(params);
    const error = { code: method === "resources/read" ? -32002 : -32601, message: "Not found" };
    return sendJson(response, { jsonrpc: "2.0", id, ...(result ? { result } : { error }) });
  });
  return { url, ...(await toolKiwi()) };
}

it("lists and reads the resources of a server that has no tools", async () => {
  const templates = [{ uriTemplate: "note://{id}", name: "note" }];
  const { url, connect, run } = await library({ count: 320, templates });
  const read = (parameters = {}) => run("shelf__read_resource", parameters);

  expect((await connect("shelf", { url })).tools).toEqual(["shelf__read_resource"]);
  const first = (await read()).result;
  const rest = (await read({ cursor: first.next_cursor })).result;
  const { result, files } = await read({ uri: "shelf://" });

  expect(first.templates).toEqual(templates);
  expect(new Set([...first.resources, ...rest.resources].map(({ uri }) => uri)).size).toBe(320);
  expect(rest.next_cursor).toBeUndefined();
  expect((await read({ uri: "note://1" })).result).toBe('{"as": "written"}');
  expect(result).toMatchObject([{ text: "Tides" }, { uri: "map://1", path: files[0], bytes: 3 }]);
  expect([...readFileSync(files[0])]).toEqual([0, 1, 2]);
  expect((await failure(read({ uri: "note://x" }))).code).toBe("run_failed");
});

it("has the tool only while the server lists resources and the filter takes it", async () => {
  const offer = { count: 0, tools: [toyTool("find")] };
  const { url, connect, run } = await library(offer);
  const reader = ["shelf__read_resource"];

  expect((await connect("shelf", { url })).tools).toEqual(["shelf__find"]);
  offer.count = 1;
  expect((await connect("shelf")).added).toEqual(reader);
  expect((await run(reader[0])).result.resources).toHaveLength(1);
  expect(await connect("shelf", { url })).toMatchObject({ added: [], changed: [], removed: [] });
  expect((await connect("shelf", { tools: ["!read_resource"] })).removed).toEqual(reader);
  expect((await connect("shelf", { tools: ["*"] })).added).toEqual(reader);
  offer.count = 0;
  expect((await connect("shelf")).removed).toEqual(reader);
});

it("leaves the id to a server's own read_resource", async () => {
  const { url, connect, run } = await library({ count: 1, tools: [toyTool("read_resource")] });

  const { tools, notices } = await connect("shelf", { url });

  expect((await run("shelf__read_resource")).result).toBe("The server's own.");
  expect((await run(tools[1])).result.resources).toEqual([{ uri: "note://0" }]);
  expect(notices.join()).toContain(tools[1]);
  expect(await connect("shelf")).toMatchObject({ added: [], changed: [], removed: [] });
});
