import { readdir, readFile } from "node:fs/promises";

export interface Migration {
  /** Such as `001_tables.sql`. */
  name: string;
  sql: string;
}

/** The SQL that makes a Supabase project a registry, in order. It is safe to run again. */
export async function migrations(): Promise<Migration[]> {
  const folder = new URL("../assets/registry/", import.meta.url);
  const names = (await readdir(folder)).filter((name) => name.endsWith(".sql")).sort();
  return Promise.all(
    names.map(async (name) => ({ name, sql: await readFile(new URL(name, folder), "utf8") })),
  );
}
