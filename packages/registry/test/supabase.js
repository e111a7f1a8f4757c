import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { serve } from "@hono/node-server";
import { App } from "@supabase/lite";
import { createPgliteConnection } from "@supabase/lite/pglite";
import { createPostgresConnection } from "@supabase/lite/postgres";

export const PUBLISHABLE_KEY = `sb_publishable_${"p".repeat(22)}_00000000`;
export const SECRET_KEY = `sb_secret_${"s".repeat(22)}_00000000`;

const ASSETS = new URL("../assets/registry/", import.meta.url);
const SCHEMA = readdirSync(ASSETS)
  .sort()
  .map((name) => readFileSync(new URL(name, ASSETS), "utf8"))
  .join("\n");

const ROLES = `do $$ begin
  create role anon; create role authenticated; create role service_role bypassrls;
exception when duplicate_object then null; end $$`;

// The server logs each refusal of the database, and the tests ask for hundreds.
const logError = console.error;
console.error = (first, ...rest) => first?.severity || first?.relation || logError(first, ...rest);

/**
 * A Supabase project on loopback: @supabase/lite on its embedded database, or on `databaseUrl`.
 * @param {{ databaseUrl?: string, schema?: boolean }} options
 */
export async function startSupabase({ databaseUrl, schema = true } = {}) {
  const connection = databaseUrl
    ? createPostgresConnection({ url: databaseUrl, postgresOptions: { onnotice() {} } })
    : await createPgliteConnection();
  /** Runs statements as the database's owner, and returns the rows of the last. */
  async function sql(text) {
    if (!databaseUrl) return (await connection.driver.exec(text)).at(-1)?.rows;
    const session = await connection.driver.reserve();
    const results = await session.unsafe(text).finally(() => session.release());
    return [...(Array.isArray(results[0]) ? results.at(-1) : results)];
  }
  /** As `sql`, for statements after which the API has to read the schema again. */
  async function migrate(text) {
    await sql(text);
    await connection.clearSchemaCache();
  }

  await sql(ROLES);
  const app = new App({
    connection,
    auth: {
      enabled: true,
      jwt_secret: "a secret for tests, which is long enough",
      publishable_key: PUBLISHABLE_KEY,
      secret_key: SECRET_KEY,
      refresh_token_reuse_interval: 0,
      email: { enable_confirmations: false },
    },
    options: { server: { admin: false } },
  });
  await app.ensureSystemSchema();
  if (schema) await migrate(SCHEMA);

  /** Supabase Lite has no admin API, so a sign-up stands in for its way to make an account. */
  async function createUser(request) {
    const refuse = (status, error_code, msg) => Response.json({ error_code, msg }, { status });
    if (request.headers.get("apikey") !== SECRET_KEY)
      return refuse(403, "not_admin", "Not allowed");
    const { email, password, email_confirm } = await request.json();
    const answer = await app.fetch(
      new Request(new URL("/auth/v1/signup", request.url), {
        method: "POST",
        headers: { apikey: PUBLISHABLE_KEY, "content-type": "application/json" },
        body: JSON.stringify({ email, password }),
      }),
    );
    if (!answer.ok) return refuse(422, "email_exists", "The address is taken");
    const { user } = await answer.json();
    if (!email_confirm)
      await sql(`update auth.users set email_confirmed_at = null where id = '${user.id}'`);
    return Response.json(user);
  }

  /** The path of each request so far. */
  const requests = [];
  const server = serve({
    hostname: "127.0.0.1",
    port: 0,
    overrideGlobalObjects: false,
    fetch(request) {
      requests.push(new URL(request.url).pathname);
      return request.url.endsWith("/auth/v1/admin/users")
        ? createUser(request)
        : app.fetch(request);
    },
  });
  // The embedded database blocks this process, whose timers would then cut connections in use.
  server.keepAliveTimeout = 0;
  await once(server, "listening");

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    sql,
    migrate,
    /** Makes it look again whether any table has row security, as a new start would. */
    restart() {
      connection.rlsState = "unknown";
    },
    /** Removes every item, past the triggers that forbid it. */
    clear: () =>
      sql(`begin; set local session_replication_role = replica;
        delete from kiwi.authors; delete from kiwi_versions;
        delete from kiwi_owners; delete from kiwi_items; commit`),
    async close() {
      server.closeAllConnections();
      server.close();
      await connection.close();
    },
  };
}
