import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Visibility } from "@kiwi/core/plugin";
import { sampleRelease } from "@kiwi/core/testing";
import { beforeAll, expect, it } from "vitest";
import type { SupabaseRegistry } from "../src/index.js";
import { releaseRequest, searchRequest } from "../src/supabase/requests.js";
import { note } from "./helpers.js";
import { PUBLISHABLE_KEY, SECRET_KEY } from "./supabase.js";
import type { Team } from "./team.js";

const VISIBILITIES: Visibility[] = ["public", "members", "private"];

/**
 * The table in docs/registry.md. The three words of `read`, `change` and `share` are for a public
 * item, one for members, and a private one. All keys are the owner's. 401 and 403 are refusals;
 * `no` is an answer as if there were no such item.
 */
const TABLE = `
  who            read         change       share        create  keys  members
  anonymous      yes,no,no    401,401,401  401,401,401  401     401   401
  signed-up      yes,no,no    403,403,403  403,403,403  403     403   403
  member         yes,yes,no   403,403,403  403,403,no   yes     yes   403
  owner          yes,yes,yes  yes,yes,yes  yes,yes,yes  yes     yes   403
  read-key       yes,yes,yes  403,403,403  403,403,403  403     403   403
  publish-key    yes,yes,yes  yes,yes,yes  403,403,403  yes     403   403
  revoked-key    401,401,401  401,401,401  401,401,401  401     401   401
  administrator  yes,yes,yes  yes,yes,yes  yes,yes,yes  yes     yes   yes`;

const ROWS = TABLE.trim()
  .split("\n")
  .slice(1)
  .map((line) => {
    const [who = "", read = "", change = "", share = "", create, keys, members] = line
      .trim()
      .split(/ +/);
    const cells = VISIBILITIES.map((visibility, at) => ({
      visibility,
      read: read.split(",")[at],
      change: change.split(",")[at],
      share: share.split(",")[at],
    }));
    return { who, cells, create, keys, members };
  });

const REFUSALS: Record<string, string> = {
  unauthorized: "401",
  forbidden: "403",
  not_found: "no",
  PT401: "401",
  PT403: "403",
  PT404: "no",
};

/** A cell's word for how an attempt ended. */
const outcome = (attempt: Promise<unknown>) =>
  attempt.then(
    (answer) => ([answer].flat().some(Boolean) ? "yes" : "no"),
    (error) => REFUSALS[error.code] ?? error,
  );

export function permissionSuite(team: Team) {
  const callers = new Map<string, { kiwi: SupabaseRegistry; headers: Record<string, string> }>();
  const kiwiOf = (who: string) => callers.get(who)?.kiwi as SupabaseRegistry;

  /** A request that goes past Kiwi, with the same credentials. */
  async function direct(who: string, method: string, path: string, body?: object) {
    const response = await fetch(`${team.project.url}/rest/v1/${path}`, {
      method,
      headers: { "content-type": "application/json", ...callers.get(who)?.headers },
      body: body && JSON.stringify(body),
    });
    const answer = JSON.parse((await response.text()) || "null");
    return response.ok ? answer : Promise.reject(answer);
  }
  const rpc = (who: string, name: string, request: object) =>
    direct(who, "POST", `rpc/kiwi_${name}`, { request: JSON.stringify(request) });

  beforeAll(async () => {
    const apikey = PUBLISHABLE_KEY;
    callers.set("anonymous", { kiwi: team.person("anonymous"), headers: { apikey } });
    callers.set("administrator", { kiwi: team.admin, headers: { apikey: SECRET_KEY } });
    for (const who of ["signed-up", "member", "owner"]) {
      const kiwi = await team.join(who, { member: who !== "signed-up" });
      const folder = team.sessionsOf(who);
      const file = readdirSync(folder).find((name) => name.endsWith(".json")) ?? "";
      const { accessToken } = JSON.parse(readFileSync(join(folder, file), "utf8"));
      callers.set(who, { kiwi, headers: { apikey, authorization: `Bearer ${accessToken}` } });
    }
    for (const name of ["read-key", "publish-key", "revoked-key"]) {
      const scope = name === "read-key" ? "read" : "publish";
      const { key } = await kiwiOf("owner").team.createKey({ name, scope });
      callers.set(name, { kiwi: team.person(name, key), headers: { apikey, "x-kiwi-key": key } });
    }
    await kiwiOf("owner").team.keys({ revoke: "revoked-key" });
  });

  const publishItem = (visibility: Visibility) =>
    kiwiOf("owner").publish(
      sampleRelease("a", {
        ...{ visibility, aliases: ["alias"] },
        links: [{ id: "b", relationship: "extends" }],
      }),
    );

  const cells = ROWS.flatMap(({ who, cells }) => cells.map((cell) => ({ who, ...cell })));

  it.each(cells)("$who at $visibility: read $read, change $change, share $share", async (cell) => {
    const { who, visibility, read, change, share } = cell;
    const kiwi = kiwiOf(who);
    const item = note("a");
    const query = (text: string) => ({ text, types: ["knowledge"], limit: 5, offset: 0 });
    await publishItem(visibility);

    const reads = [
      () => kiwi.find(item),
      () => kiwi.find(note("alias")),
      () => kiwi.latest([item]),
      () => kiwi.fetch(item, "1.0.0"),
      () => kiwi.search(query("*")),
      () => kiwi.search(query("a")),
      () => kiwi.search(query("words")),
      () => kiwi.backlinks(note("b")),
      async () => (await rpc(who, "records", {})).items,
      async () => (await rpc(who, "fetch", { ...item, version: "1.0.0" })).release,
      async () => (await rpc(who, "search", searchRequest(query("words")))).hits,
    ];
    for (const attempt of reads) expect(await outcome(attempt()), `${attempt}`).toBe(read);

    // Tables know nothing of API keys, whose holders are anonymous there.
    const inTables = who.endsWith("-key") ? (visibility === "public" ? "yes" : "no") : read;
    for (const table of ["kiwi_items", "kiwi_versions"]) {
      expect(await outcome(direct(who, "GET", table)), table).toBe(inTables);
    }

    const shares = [
      () => kiwi.team.access(item, { visibility }),
      () => rpc(who, "manage_item", { ...item, add: "owner@example.com" }),
    ];
    for (const attempt of shares) expect(await outcome(attempt()), `${attempt}`).toBe(share);

    const next = (version: string) => sampleRelease("a", { version });
    expect(await outcome(kiwi.publish(next("2.0.0")).then(() => true))).toBe(change);
    expect(await outcome(rpc(who, "publish", releaseRequest(next("3.0.0"))))).toBe(change);
    const removal = who === "member" && visibility === "private" ? "no" : change;
    expect(await outcome(kiwi.withdraw(item, { version: "1.0.0" }))).toBe(removal);
    const purge = rpc(who, "withdraw", { ...item, purge: true });
    expect(await outcome(purge.then(({ versions }) => versions))).toBe(removal);

    const states = (await team.admin.find(item))?.versions.map(({ state }) => state);
    expect(states).toEqual(change === "yes" ? ["purged", "purged", "purged"] : ["active"]);
  });

  it.each(ROWS)("$who: create $create, keys $keys, members $members", async (row) => {
    const { who } = row;
    const release = sampleRelease("new");
    expect(await outcome(rpc(who, "publish", releaseRequest(release)))).toBe(row.create);
    const email = who === "member" ? "member@example.com" : "owner@example.com";
    const key = rpc(who, "create_key", { name: "new", scope: "read", email });
    expect(await outcome(key)).toBe(row.keys);

    const forAdministrators = [
      () => rpc(who, "manage_members", { add: "member@example.com" }),
      () => kiwiOf(who).team.members({ add: "member@example.com" }),
      () =>
        rpc(who, "adopt", releaseRequest({ ...release, state: "active", publishedAt: "epoch" })),
    ];
    for (const attempt of forAdministrators) {
      expect(await outcome(attempt()), `${attempt}`).toBe(row.members);
    }
  });

  const TABLES = ["items", "versions", "owners", "members", "keys"].map((name) => `kiwi_${name}`);
  const everything = () =>
    Promise.all(TABLES.map((table) => team.project.sql(`select t::text from ${table} t`)));

  it.each(ROWS.slice(0, -1))(
    "$who changes no table directly, though ALL is granted",
    async (row) => {
      await publishItem("public");
      await team.project.sql("grant all on all tables in schema public to anon, authenticated");
      const [{ id: user_id }] = await team.project.sql(
        "select id from auth.users where email = 'signed-up@example.com'",
      );
      const [{ id: item_id }] = await team.project.sql("select id::int from kiwi_items");
      const [{ user_id: member }] = await team.project.sql("select user_id from kiwi_members");
      const forged = {
        kiwi_items: { type: "knowledge", name: "forged", visibility: "public" },
        kiwi_versions: { item_id, version: "9.0.0", hash: "0", files: [] },
        kiwi_owners: { item_id, user_id },
        kiwi_members: { user_id },
        kiwi_keys: { user_id: member, name: "forged", scope: "publish", hash: "0" },
      };
      const before = await everything();
      for (const [table, values] of Object.entries(forged)) {
        const all = `${table}?${Object.keys(values)[0]}=not.is.null`;
        await expect(direct(row.who, "POST", table, values)).rejects.toMatchObject({
          code: "42501",
        });
        await direct(row.who, "PATCH", all, values);
        await direct(row.who, "DELETE", all);
      }
      expect(await everything()).toEqual(before);
    },
  );

  it("shows members and owners to members only, and keys to their holder only", async () => {
    await publishItem("public");
    const readers = async (table: string) => {
      const found = [];
      for (const { who } of ROWS) if ((await direct(who, "GET", table)).length) found.push(who);
      return found;
    };
    expect(await readers("kiwi_members")).toEqual(["member", "owner", "administrator"]);
    expect(await readers("kiwi_owners")).toEqual(["member", "owner", "administrator"]);
    expect(await direct("member", "GET", "kiwi_keys?name=eq.read-key")).toEqual([]);
    expect(await direct("anonymous", "GET", "kiwi_keys")).toEqual([]);
    const { team: member } = kiwiOf("member");
    expect(await outcome(member.keys({ revoke: "read-key" }))).toBe("no");
    const forOwner = member.createKey({ name: "x", scope: "read", email: "owner@example.com" });
    expect(await outcome(forOwner)).toBe("403");
  });

  it("keeps a version from being rewritten, even with the secret key", async () => {
    await publishItem("public");
    await team.admin.withdraw(note("a"), {});
    const before = await everything();
    const all = "kiwi_versions?version=eq.1.0.0";
    for (const values of [{ hash: "0" }, { files: [] }, { state: "active" }]) {
      expect(await outcome(direct("administrator", "PATCH", all, values))).toBe("403");
    }
    expect(await outcome(direct("administrator", "DELETE", all))).toBe("403");
    const renaming = direct("administrator", "PATCH", "kiwi_items?name=eq.a", { name: "b" });
    expect(await outcome(renaming)).toBe("403");
    await expect(team.project.sql("truncate kiwi_versions cascade")).rejects.toThrow(
      "never changes",
    );
    expect(await everything()).toEqual(before);
  });
}
