import { registryConformance, sampleRelease } from "@kiwi/core/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { migrations, type SupabaseRegistry } from "../src/index.js";
import { byVersion } from "../src/versions.js";
import { idsIn, note } from "./helpers.js";
import type { Team } from "./team.js";

export function schemaSuite(team: Team) {
  describe("the conformance suite", () => {
    let member: ReturnType<Team["join"]>;
    const cases = registryConformance(() => {
      member ??= team.join("conformer");
      return member;
    });
    for (const { name, run } of cases) it(name, run);
  });

  it("takes its migrations a second time and keeps what it holds", async () => {
    await team.admin.publish(sampleRelease("a"));
    const all = await migrations();
    for (const { sql } of all) await team.project.migrate(sql);
    expect(await idsIn(team.admin)).toEqual(["a"]);
    expect(await team.admin.team.standing()).toEqual({ role: "administrator", schema: all.length });
  });

  it("gives what a key can call its own time, once a 0.1.0 database has run the new migrations", async () => {
    const timeouts = async () => {
      const rows = await team.project.sql(`
        select proname as name, split_part(setting, '=', 2) as timeout
        from pg_proc, unnest(proconfig) setting
        where proname like 'kiwi%' and setting like 'statement_timeout=%'`);
      return Object.fromEntries(rows.map(({ name, timeout }) => [name.slice(5), timeout]));
    };
    const all = await migrations();
    for (const { sql } of all.slice(0, 5)) await team.project.migrate(sql);
    await team.admin.publish(sampleRelease("a"));
    expect(await timeouts()).toEqual({ publish: "60s", adopt: "60s" });

    for (const { sql } of all.slice(5)) await team.project.migrate(sql);
    expect(await timeouts()).toEqual({
      ...{ publish: "60s", adopt: "60s", fetch: "60s", withdraw: "60s", records: "60s" },
      ...{ manage_item: "60s", find: "8s", latest: "8s", backlinks: "8s", search: "8s" },
    });
    expect(await team.admin.fetch(note("a"), "1.0.0")).toMatchObject({ id: "a" });
  });

  it("gives as author the account that published, whatever it claims, and only to members", async () => {
    const authors = async (reader: SupabaseRegistry) =>
      (await reader.find(note("a")))?.versions.map(({ author }) => author);
    const release = (version: string) =>
      sampleRelease("a", { version, visibility: "public", author: "claimed@example.com" });
    const dated = { state: "active", publishedAt: "2026-01-01T00:00:00.000Z" } as const;
    const writer = await team.join("writer");
    const all = await migrations();
    for (const { sql } of all.slice(0, 6)) await team.project.migrate(sql);
    await writer.publish(release("1.0.0"));
    for (const { sql } of all.slice(6)) await team.project.migrate(sql);

    await writer.publish({ ...release("2.0.0"), ...dated });
    const { key } = await writer.team.createKey({ name: "ci", scope: "publish" });
    await team.person("ci", key).publish(release("3.0.0"));
    await team.admin.publish(release("4.0.0"));
    await team.admin.adopt({ ...release("5.0.0"), ...dated });

    const own = Array(3).fill("writer@example.com");
    expect(await authors(writer)).toEqual([...own, "administrator", "claimed@example.com"]);
    expect(await authors(team.person("stranger"))).toEqual(Array(5).fill(undefined));
  });

  it("admits a member whose account the administrator makes, and who then changes the password", async () => {
    const email = "newcomer@example.com";
    const { sessions, team: own } = team.person("newcomer");
    await expect(team.admin.team.members({ add: email })).rejects.toMatchObject({
      hint: expect.stringContaining("--create"),
    });
    await expect(own.createMember(email)).rejects.toMatchObject({ code: "forbidden" });
    const first = { email, password: await team.admin.team.createMember(email) };
    await sessions?.changePassword(first, "a password of my own");
    expect(await own.standing()).toMatchObject({ role: "member", email });

    await expect(sessions?.signIn(first)).rejects.toMatchObject({ code: "unauthorized" });
    await sessions?.signIn({ email, password: "a password of my own" });
    await expect(team.admin.team.createMember(email)).rejects.toMatchObject({
      hint: expect.stringContaining("without --create"),
    });
  });

  it("has row security on every table and a pinned search path in every function", async () => {
    const loose = await team.project.sql(`
      select relname as name from pg_class
      where relname like 'kiwi%' and relkind = 'r' and not relrowsecurity
      union all
      select proname from pg_proc
      where (proname like 'kiwi%' or pronamespace = 'kiwi'::regnamespace)
        and (proconfig @> array['search_path=""']) is not true`);
    expect(loose).toEqual([]);
  });

  it("orders versions in SQL as semver does", async () => {
    const number = fc.constantFrom("0", "2", "10");
    const parts = fc.array(fc.oneof(number, fc.constantFrom("a", "a-1", "B", "1a", "-")));
    const suffix = (sign: string) =>
      parts.map((list) => list.slice(0, 3).join(".").replace(/^./, `${sign}$&`));
    const version = fc
      .tuple(number, number, suffix("-"), suffix("+"))
      .map(([major, minor, pre, build]) => `${major}.${minor}.0${pre}${build}`);
    const versions = [...new Set(fc.sample(version, { numRuns: 500, seed: 1 }))];
    const sorted = await team.project.sql(`
      select version from unnest('{${versions}}'::text[]) version
      order by kiwi.version_order(version) collate "C"`);
    expect(sorted).toEqual(versions.map((version) => ({ version })).sort(byVersion));
  });

  it("gives a new id to exactly one of the members who race for it", async () => {
    const racers = [await team.join("racer-1"), await team.join("racer-2")];
    const ends = await Promise.allSettled(
      racers.map((racer, index) => racer.publish(sampleRelease("a", { version: `${index}.0.0` }))),
    );
    const winner = ends.findIndex(({ status }) => status === "fulfilled");
    expect(ends[1 - winner]).toMatchObject({ reason: { code: "forbidden" } });
    const { owners } = await team.admin.team.access(note("a"));
    expect(owners).toEqual([`racer-${winner + 1}@example.com`]);
  });

  it("ends with the highest as latest when eight versions are published at once", async () => {
    const versions = [8, 7, 6, 5, 4, 3, 2, 1].map((major) => `${major}.0.0`);
    await Promise.all(
      versions.map((version) => team.admin.publish(sampleRelease("a", { version }))),
    );
    expect(await team.admin.latest([note("a")])).toEqual(["8.0.0"]);
  });

  it("leaves nothing of a publish that fails half-way", async () => {
    const broken = { ...sampleRelease("a"), hash: null as never };
    await expect(team.admin.publish(broken)).rejects.toMatchObject({ code: "invalid_argument" });
    expect(await team.project.sql("select id from kiwi_items")).toEqual([]);
  });

  it("is not thrown by a listing that was stored past Kiwi", async () => {
    await team.admin.publish(sampleRelease("a", { title: 7 as never, fields: null as never }));
    const [hit] = await team.admin.search({ text: "*", types: ["knowledge"], limit: 1, offset: 0 });
    expect(hit).toMatchObject({ id: "a", title: undefined, fields: {} });
  });
}
