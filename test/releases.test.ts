// What each release stored, as scripts/record-release.js recorded it. These files never change.
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ROOT, sandbox, writeFiles } from "../apps/mcp-server/test/helpers/sandbox.js";
import { oauthServer } from "./helpers/oauth-server.js";

const RELEASES = join(ROOT, "test/fixtures/releases");

describe.each(readdirSync(RELEASES))("what release %s stored", (release) => {
  const recorded = (path) => join(RELEASES, release, path);

  const isFirst = release === "0.1.0";

  async function opened() {
    const box = sandbox();
    writeFiles(box.project, { "papers/fees.md": "A night costs twelve." });
    const ai = join(box.project, ".ai");
    cpSync(recorded("project"), ai, { recursive: true });
    cpSync(recorded("user"), box.userPath, { recursive: true });
    const server = await box.serve();
    const act = (action, type, id, parameters) => server.execute({ action, type, id, parameters });
    return { box, ai, server, act };
  }

  it("opens as items of every type", async () => {
    const { server, act } = await opened();
    const { results, notices } = await server.search({ query: "*", source: "project" });
    expect([results.map(({ id }) => id), notices]).toEqual([
      [
        "depth",
        "hail",
        "harbour",
        "rules",
        "sail",
        "tides",
        ...(isFirst ? [] : ["fees", "knots"]),
      ].sort(),
      undefined,
    ]);
    expect((await act("run", "directive", "sail")).content).toBe("1. Sound the channel.");
    expect((await act("run", "script", "depth", { feet: 10 })).result).toBeCloseTo(3.048);
    expect((await act("run", "tool", "hail")).result).toEqual([1]);
    expect((await server.search({ query: "pontoon", context: "harbour" })).results).toMatchObject([
      { id: "rules", heading: "Mooring" },
    ]);
  });

  it("opens as revisions, and as a hold on what came from the registry", async () => {
    const { server, act } = await opened();
    const note = (id, more) => ({ type: "knowledge", id, ...more });
    const { revisions } = await act("history", "knowledge", "logbook");
    expect(revisions.map(({ action }) => action)).toEqual(["move", "update"]);
    expect((await server.load(note("logbook", { revision: revisions[1].revision }))).content).toBe(
      "Calm.",
    );
    expect((await server.fails("load", note("still-held"))).code).toBe("approval_required");
    await act("restore", "knowledge", "scrap");
    expect((await server.load(note("scrap"))).content).toBe("Thrown overboard.");
  });

  if (!isFirst) {
    it("opens as an approval, a run, a secret, a followed folder and a source's item", async () => {
      const { box, server, act } = await opened();
      writeFiles(box.project, { "papers/tolls.md": "The lock takes a toll." });
      const { revisions } = await act("history", "knowledge", "soundings");
      const old = await box.json(["show", "soundings", "--revision", revisions[0].revision]);

      expect(old.content).toMatch(/^Sounding 0\n.*Sounding 3999\s+First\.\s*$/s);
      expect((await server.load({ type: "knowledge", id: "approved" })).content).toContain("down");
      expect(await box.json(["resume", "moor"], { cwd: box.root })).toMatchObject({
        done: [{ note: "Two knots." }],
        step: { content: "2. Tie up Tern." },
      });
      expect((await box.cli(["secret", "list"])).stdout).toContain("HARBOUR_CODE");
      expect((await server.search({ query: "toll" })).results).toMatchObject([{ id: "tolls" }]);
      expect((await act("history", "knowledge", "tides")).versions[0].author).toContain("Recorder");
    });
  }

  it("opens as a registry, from which the lockfile installs the same bytes", async () => {
    const { box, ai, act } = await opened();
    expect((await act("history", "knowledge", "tides")).versions).toMatchObject([
      { version: "1.2.0", state: "withdrawn" },
      { version: "1.1.0" },
      { version: "1.0.0", changelog: "First version" },
    ]);
    const files = [
      "directives/sail.md",
      "scripts/depth.py",
      "scripts/lib/units.py",
      "knowledge/tides.md",
    ];
    if (!isFirst) {
      files.push("skills/knots/SKILL.md");
      cpSync(join(ai, "skills"), join(box.project, "kit"), { recursive: true });
    }
    for (const path of files) rmSync(join(ai, path));
    expect((await box.cli(["install"])).status).toBe(0);
    for (const path of files) {
      expect(readFileSync(join(ai, path))).toEqual(readFileSync(recorded(`project/${path}`)));
    }
  });

  it("includes SQL migrations that have not changed since", () => {
    const hashes = JSON.parse(readFileSync(recorded("migrations.json"), "utf8"));
    expect(Object.keys(hashes)).toContain("001_tables.sql");
    for (const [name, hash] of Object.entries(hashes)) {
      const sql = readFileSync(join(ROOT, "packages/registry/assets/registry", name));
      expect(createHash("sha256").update(sql).digest("hex"), name).toBe(hash);
    }
  });
});

// A sign-in is named by its address, which no recording can keep, so its form is written out here.
it("refreshes and uses a sign-in as release 0.2.0 stored it", async () => {
  const client = { client_id: "kiwi", redirect_uris: ["http://127.0.0.1:1/callback"] };
  const [box, tracker] = [sandbox(), await oauthServer({ client })];
  const hash = createHash("sha256").update(tracker.url).digest("hex").slice(0, 16).toUpperCase();
  writeFiles(box.userPath, {
    [`sessions/servers/SIGN_IN_127_0_0_1_${hash}.json`]: JSON.stringify({
      format: 1,
      id: "first-visit",
      url: tracker.url,
      server: "tracker",
      authorization_server: tracker.origin,
      metadata: { issuer: tracker.origin, token_endpoint: `${tracker.origin}/token` },
      resource: tracker.url,
      client,
      settings: {},
      tokens: tracker.issue(),
      received_at: 0,
    }),
  });

  await box.json(["connect", "tracker", "--url", tracker.url, "--no-browser"]);

  expect((await box.json(["run", "tool", "tracker__whoami"])).result).toBe("visit 0");
  expect([tracker.visits, tracker.refreshes]).toEqual([0, 1]);
});
