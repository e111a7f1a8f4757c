import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach } from "vitest";
import { type SupabaseRegistry, supabaseRegistry } from "../src/index.js";
import { PUBLISHABLE_KEY, SECRET_KEY, type startSupabase } from "./supabase.js";

export type Project = Awaited<ReturnType<typeof startSupabase>>;

export const PASSWORD = "correct horse battery";

export interface Team {
  project: Project;
  admin: SupabaseRegistry;
  /** Someone with the publishable key and a folder of their own for sessions. */
  person(name: string, apiKey?: string): SupabaseRegistry;
  sessionsOf(name: string): string;
  /** Signs up as NAME@example.com, and is made a member unless told otherwise. */
  join(name: string, options?: { member: boolean }): Promise<SupabaseRegistry>;
}

/** One project for the file's tests, without items at the start of each. */
export function useTeam(start: () => Promise<Project>): Team {
  const home = mkdtempSync(join(tmpdir(), "kiwi-sessions-"));
  const team = {
    sessionsOf: (name) => join(home, name),
    person: (name, apiKey) =>
      supabaseRegistry({
        ...{ url: team.project.url, key: PUBLISHABLE_KEY, apiKey, timeoutMs: 60_000 },
        sessionsPath: team.sessionsOf(name),
      }),
    async join(name, { member } = { member: true }) {
      const email = `${name}@example.com`;
      await team.person(name).sessions?.signUp({ email, password: PASSWORD });
      if (member) await team.admin.team.members({ add: email });
      return team.person(name);
    },
  } as Team;
  beforeAll(async () => {
    team.project = await start();
    team.admin = supabaseRegistry({ url: team.project.url, key: SECRET_KEY, timeoutMs: 60_000 });
  });
  beforeEach(async () => {
    await team.project.clear();
  });
  afterAll(async () => {
    await team.project?.close();
    rmSync(home, { recursive: true, force: true });
  });
  return team;
}
