import { afterAll, beforeAll, expect, it } from "vitest";
import { type Sandbox, type Server, sandbox } from "./helpers/sandbox.js";

const note = (title: string, body: string) => `---\ntitle: ${title}\n---\n${body}\n`;

let box: Sandbox;
let server: Server;

// Downloads the default model.
beforeAll(async () => {
  box = sandbox({
    shared: true,
    env: { KIWI_EMBEDDINGS: undefined },
    project: {
      "knowledge/n1.md": note(
        "Rotating credentials",
        "Every quarter, issue new secrets and revoke the old.",
      ),
      "knowledge/n2.md": note("Slugs", "Set beer traps near the lettuce after rain."),
      "knowledge/n3.md": note("Outage", "The gateway timed out, as TKT-8840 describes."),
      "knowledge/n4.md": note("Lunch", "Order sandwiches on Friday, and close TKT-2291."),
      "knowledge/n5.md": note("Bewässerung", "Die Beete werden im Sommer jeden Morgen gegossen."),
      "knowledge/n6.md": note("仓库", "明天下午检查仓库的温度记录"),
    },
  });
  expect(await box.json(["index"])).toMatchObject({ status: "indexed" });
  server = await box.serve();
}, 900_000);

afterAll(() => box.close());

it.each([
  ["change my password", "n1"],
  ["garden pests", "n2"],
  ["ticket TKT-2291", "n4"],
])("finds the note for %j", async (query, id) => {
  await expect
    .poll(async () => (await server.search({ query })).ranking, { timeout: 60_000 })
    .toBe("hybrid");
  expect((await server.search({ query })).results[0].id).toBe(id);
});

it.each([
  "quantum chromodynamics",
  "who won the football match",
  "zzyzx frobnicate",
  "Steuererklärung abgeben",
  "足球比赛",
])("finds nothing for %j", async (query) => {
  expect((await server.search({ query })).results).toEqual([]);
});

it("leaves a language that the model does not know to the keywords", async () => {
  const reply = await server.search({ query: "温度" });
  expect(reply).toMatchObject({ ranking: "keyword", results: [{ id: "n6" }] });
});
