import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { type Sandbox, sandbox } from "./helpers/sandbox.js";

const project = { "knowledge/tides.md": "High water is at noon." };
const tides = { type: "knowledge", id: "tides" };
const folderOf = (box: Sandbox) => join(box.userPath, ".state/activity");
const daysIn = (box: Sandbox) =>
  readdirSync(folderOf(box))
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => join(folderOf(box), name));

it("lists what was searched, read and changed, by whom, and with no secret or parameter", async () => {
  const box = sandbox({
    project: { ...project, ".env": "HARBOUR_PASSWORD=walnut-cellar-9\n" },
    env: { TIDE_API_KEY: "plum-orchard-77" },
  });
  const server = await box.serve();
  await server.search({ query: "water plum-orchard-77 walnut-cellar-9" });
  await server.load(tides);
  await server.execute({ action: "update", ...tides, parameters: { content: "Ebb at dusk." } });
  await server.fails("load", { type: "knowledge", id: "plum-orchard-77" });
  await server.client.close();
  await box.cli(["show", "tides"]);

  const { entries } = await box.json(["log"]);
  expect(entries).toMatchObject([
    { action: "load", ...tides, client: "cli", outcome: "ok" },
    { action: "load", id: "[secret TIDE_API_KEY]", outcome: "not_found" },
    { action: "update", ...tides, outcome: "ok", duration_ms: expect.any(Number) },
    { action: "load", ...tides, source: "project", client: expect.stringMatching(/test/) },
    { action: "search", query: "water [secret TIDE_API_KEY] [secret HARBOUR_PASSWORD]" },
  ]);
  expect(readFileSync(daysIn(box)[0], "utf8")).not.toMatch(/plum|walnut|dusk/);
  expect(readFileSync(join(folderOf(box), ".gitignore"), "utf8")).toBe("*\n");
  expect((await box.cli(["log", "tides", "--since", "1h"])).stdout).toMatch(
    /^TIME.*\n(.* (load|update) .*knowledge tides\n){3}$/,
  );

  await box.cli(["move", "tides", "--to", "ebb"]);
  expect((await box.cli(["log", "tides"])).stdout).toContain("knowledge tides → ebb\n");

  expect((await box.cli(["log", "tides", "--forget"])).status).toBe(2);
  await box.cli(["log", "--forget"]);
  expect(existsSync(folderOf(box))).toBe(false);
});

it("keeps nothing with activity: off, or in a read-only server", async () => {
  const off = sandbox({ project, user: { "config.yaml": "activity: off\n" } });
  await off.cli(["search", "water"]);
  const readOnly = sandbox({ project });
  const server = await readOnly.serve({ args: ["--read-only", "--project", readOnly.project] });
  await server.search({ query: "water" });
  await server.load(tides);
  await server.client.close();

  expect([off, readOnly].map(folderOf).filter(existsSync)).toEqual([]);
});

it("drops what is older than 90 days, and reads on past a damaged line", async () => {
  const box = sandbox({ project });
  await box.cli(["show", "tides"]);
  const [today] = daysIn(box);
  const expired = join(folderOf(box), "2020-01-01.jsonl");
  writeFileSync(expired, readFileSync(today));
  appendFileSync(today, '\n{"format":1,"time":"20');
  await box.cli(["show", "tides"]);

  expect(existsSync(expired)).toBe(false);
  expect(await box.json(["log"])).toMatchObject({
    entries: [tides, tides],
    notices: [expect.stringMatching(/damaged.*--forget/)],
  });
});

it("loses no entry of eight processes that write at once", async () => {
  const box = sandbox({ project });
  const servers = await Promise.all(Array.from({ length: 8 }, () => box.serve()));
  await Promise.all(
    servers.map(async (server, at) => {
      for (let n = 0; n < 25; n++) await server.search({ query: `water ${at} ${n}` });
      await server.client.close();
    }),
  );

  const { entries, notices } = await box.json(["log"]);
  expect(new Set(entries.map(({ query }: { query: string }) => query)).size).toBe(200);
  expect([entries.length, notices]).toEqual([200, undefined]);
});

it("prints authors, clients, dates and the summary", async () => {
  const env = { GIT_AUTHOR_NAME: "Test Author", GIT_AUTHOR_EMAIL: "author@example.com" };
  const { stdout } = await sandbox({ project, env }).shell(`
    kiwi update tides --content Dusk && kiwi publish tides && kiwi history tides
    kiwi search zebra --json >/dev/null && kiwi search '*' --sort recent && kiwi log --summary`);

  expect(stdout).toMatch(/CLIENT\n.* update +cli\n.*AUTHOR.*Test Author <author@example.com>/s);
  expect(stdout).toMatch(/UPDATED.*\nknowledge +tides +project +\d{4}-\d\d-\d\d /);
  expect(stdout).toMatch(/Never used\n.*\n.* tides\n(?:.*\n)*.*found nothing\n.*\n1 .* zebra\n$/);
});
