import { json } from "node:stream/consumers";
import { expect, it } from "vitest";
import { serve } from "../test/fixtures.js";
import { endpointEmbedder } from "./index.js";

type Scripted = [status: number, body: string];

/** Gives the scripted answers first, and then real ones, in reverse order as the API allows. */
async function startEndpoint(...script: Scripted[]) {
  const requests: { url?: string; key?: string; model: string; input: string[] }[] = [];
  const address = await serve(async (request, response) => {
    const body = (await json(request)) as { model: string; input: string[] };
    requests.push({ url: request.url, key: request.headers.authorization, ...body });
    const data = body.input.map((text, index) => ({ index, embedding: [text.length, 4] }));
    const [status, text] = script.shift() ?? [200, JSON.stringify({ data: data.reverse() })];
    response.writeHead(status, { "retry-after": "0.01", location: "/elsewhere" }).end(text);
  });
  return { requests, url: `${address}/v1`, model: "small", apiKey: "sk-secret" };
}

it.each(["", "/", "/embeddings"])("sends batches to an address that ends in %j", async (end) => {
  const { requests, url, ...options } = await startEndpoint();
  const embedder = endpointEmbedder({
    ...options,
    url: url + end,
    batchSize: 2,
    passagePrefix: ">",
  });
  const vectors = await embedder.embed(["ab", "abc", "a"], "passage");
  const shared = { url: "/v1/embeddings", key: "Bearer sk-secret", model: "small" };
  expect(requests).toEqual([
    { ...shared, input: [">ab", ">abc"] },
    { ...shared, input: [">a"] },
  ]);
  expect(vectors[0]).toEqual(Float32Array.of(0.6, 0.8));
});

it("tries again when the endpoint is busy, but not for ever", async () => {
  const busy = (times: number) => startEndpoint([429, ""], ...Array(times).fill([503, ""]));
  expect(await endpointEmbedder(await busy(2)).embed(["a"], "passage")).toHaveLength(1);
  await expect(endpointEmbedder(await busy(9)).embed(["a"], "passage")).rejects.toThrow(/503/);
});

it.each<[Scripted, string, RegExp]>([
  [[401, '{"error":{"message":"Bad key sk-secret."}}'], "unauthorized", /401, Bad key \*\*\*\.$/],
  [[404, '{"error":"no such model"}'], "unavailable", /404, no such model/],
  [[200, "<html>"], "unavailable", /not one vector/],
  [[200, '{"data":[null]}'], "unavailable", /not one vector/],
  [[200, '{"data":[{"embedding":["x"]}]}'], "unavailable", /not one vector/],
  [[307, ""], "unavailable", /status 307/],
])("names the cause of %j", async (answer, code, message) => {
  const endpoint = await startEndpoint(answer);
  await expect(endpointEmbedder(endpoint).embed(["a"], "query")).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
  expect(endpoint.requests).toHaveLength(1);
});

it("shows no credentials that the address holds", async () => {
  const { url, model } = await startEndpoint();
  const embedder = endpointEmbedder({ model, url: `${url.replace("//", "//me:hush@")}?key=hush` });
  const { message } = await embedder.embed(["a"], "query").catch((error) => error);
  expect(`${message} ${embedder.model}`).toMatch(/^The embedding endpoint (?!.*hush)/);
});
