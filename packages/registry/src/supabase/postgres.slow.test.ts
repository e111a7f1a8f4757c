import { afterAll, describe } from "vitest";
import { permissionSuite } from "../../test/permission-suite.js";
import { POSTGRES_BIN, startPostgres } from "../../test/postgres.js";
import { schemaSuite } from "../../test/schema-suite.js";
import { sizeSuite } from "../../test/size-suite.js";
import { startSupabase } from "../../test/supabase.js";
import { useTeam } from "../../test/team.js";

describe.skipIf(!POSTGRES_BIN && !process.env.CI)("on PostgreSQL (needs initdb)", () => {
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  afterAll(() => postgres?.close());
  const team = useTeam(async () => {
    postgres = await startPostgres();
    return startSupabase({ databaseUrl: await postgres.createDatabase() });
  });

  describe("the schema", () => schemaSuite(team));
  describe("large sizes", () => sizeSuite(team));
  describe("who may do what", () => permissionSuite(team));
});
