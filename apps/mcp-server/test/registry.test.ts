import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { webServer } from "../../../test/helpers/web-servers.js";
import { sandbox } from "./helpers/sandbox.js";

const TIDES = { "knowledge/tides.md": "High water is at noon.\n" };
const tides = { type: "knowledge", id: "tides" };

async function silentProject() {
  const { url, seen } = await webServer(() => {});
  return { env: { SUPABASE_URL: url, SUPABASE_SECRET_KEY: "sb_secret_unread" }, seen };
}

describe("choosing the registry", () => {
  it("publishes to the user's own folder by default, and says so", async () => {
    const box = sandbox({ project: TIDES });
    const server = await box.serve();
    expect((await server.search({ query: "water" })).notices).toBeUndefined();
    expect(existsSync(join(box.userPath, "registry"))).toBe(false);
    expect(await server.execute({ action: "publish", ...tides })).toMatchObject({
      registry: join(box.userPath, "registry"),
      notices: [expect.stringContaining("only on this machine")],
    });
  });

  it("refuses to publish with a Supabase URL but no key", async () => {
    const { SUPABASE_URL } = (await silentProject()).env;
    const box = sandbox({ project: TIDES, env: { SUPABASE_URL } });
    expect(await box.json(["publish", "knowledge", "tides"])).toMatchObject({
      code: "unavailable",
    });
    expect(existsSync(join(box.userPath, "registry"))).toBe(false);
  });

  it("takes KIWI_REGISTRY before the configuration, and that before SUPABASE_URL", async () => {
    const { env } = await silentProject();
    const box = sandbox({ env, user: { "config.yaml": "registry: team\n" } });
    const status = (more = {}) => box.json(["registry", "status"], { env: more });
    expect(await status()).toMatchObject({ error: expect.stringContaining("does not exist") });
    mkdirSync(join(box.userPath, "team"));
    expect(await status()).toEqual({ registry: join(box.userPath, "team"), kind: "folder" });
    const elsewhere = join(box.root, "home");
    expect(await status({ KIWI_REGISTRY: elsewhere })).toMatchObject({ registry: elsewhere });
  });

  it("goes on with local work while the registry is silent, and asks it only once", async () => {
    const { env, seen } = await silentProject();
    const server = await sandbox({ project: TIDES, env }).serve();
    for (let round = 0; round < 3; round++) {
      expect(await server.search({ query: "water" })).toMatchObject({
        results: [tides],
        notices: [expect.stringContaining("is slow")],
      });
    }
    expect((await server.fails("load", { type: "knowledge", id: "waves" })).code).toBe(
      "unavailable",
    );
    expect(seen.length).toBeLessThanOrEqual(1);
  });
});
