import { sampleRelease } from "@kiwi/core/testing";
import { expect, it } from "vitest";
import { releaseRequest } from "../src/supabase/requests.js";
import { idsIn, note } from "./helpers.js";
import type { Team } from "./team.js";

export function sizeSuite(team: Team) {
  it("reaches all of 1,250 items where answers stop at 1,000 rows", async () => {
    const ids = Array.from({ length: 1250 }, (_, index) => `note-${1000 + index}`);
    const requests = JSON.stringify(ids.map((id) => releaseRequest(sampleRelease(id))));
    await team.project.sql(`begin; set local role service_role;
      select count(kiwi_publish(value::text)) from jsonb_array_elements($json$${requests}$json$);
      commit`);

    expect(await idsIn(team.admin)).toEqual(ids);
    expect(await idsIn(team.admin, "words")).toEqual(ids);
    expect(await team.admin.latest(ids.map(note))).toEqual(ids.map(() => "1.0.0"));
    expect(await team.admin.fetch(note("note-2249"), "1.0.0")).toMatchObject({ id: "note-2249" });
    expect(await team.admin.rows("kiwi_items")).toHaveLength(1250);
    const recorded = [];
    for await (const { id } of team.admin.records()) recorded.push(id);
    expect(recorded).toEqual(ids);
  });

  it("takes text that PostgreSQL cannot hold, and more words than a tsvector can", async () => {
    const words = Array.from({ length: 25_000 }, (_, index) => `${"w".repeat(50)}${index}`);
    const text = `quince \0 \ud800 ${words.join(" ")}`;
    const release = sampleRelease("a", { text, tags: ["é".repeat(5000)] });
    await team.admin.publish(release);
    expect(await idsIn(team.admin, "quince")).toEqual(["a"]);
    const fetched = await team.admin.fetch(note("a"), "1.0.0");
    expect(Buffer.from(fetched?.files[0]?.bytes ?? []).includes("quince \0 ")).toBe(true);
  });
}
