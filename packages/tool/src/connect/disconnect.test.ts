import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { failure, toolKiwi } from "../../../../test/helpers/tool-kiwi.js";
import { TOY, toyTool } from "../../../../test/helpers/toy-server.js";
import { streamable, webServer } from "../../../../test/helpers/web-servers.js";

it("removes what connect wrote as one change, and names what it leaves", async () => {
  const { url } = await webServer(streamable(["a", "b", "c"].map((name) => toyTool(name))));
  const { connect, disconnect, update, load, run, kiwi } = await toolKiwi();
  await connect("toy", { url, auth: { type: "bearer", token: "made-up-key" } });
  await update("toy__b", { description: "In my words." });
  const { path = "" } = await load("toy__b");
  const edited = readFileSync(path, "utf8");
  copyFileSync(path, join(dirname(path), "toy__mine.yaml"));
  writeFileSync(join(dirname(path), "toy__c.yaml"), "executor_id: [");

  const asked = await failure(disconnect("toy"));
  const { removed, notices } = await disconnect("toy", { confirm: true });

  expect(asked.code).toBe("confirmation_required");
  expect(removed).toEqual(["toy__a", "toy__b"]);
  expect(notices.join()).toMatch(
    /restore tool toy__a.*toy__c\.yaml, toy__mine\.yaml.*MCP_TOY_TOKEN/,
  );
  expect((await failure(load("toy__b"))).code).toBe("not_found");
  expect((await run("toy__mine")).result.name).toBe("b");
  await kiwi.execute({ action: "restore", type: "tool", id: "toy__a" });
  expect(readFileSync(path, "utf8")).toBe(edited);
});

it("ends a local server's process, and finds a server in the user space", async () => {
  const { connect, disconnect, run } = await toolKiwi();
  await connect("toy", { ...TOY, location: "user" });
  const { pid } = (await run("toy__about")).result;

  const mistyped = await failure(disconnect("tyo", { confirm: true }));
  const reply = await disconnect("toy", { confirm: true });

  expect(mistyped).toMatchObject({ code: "not_found", hint: expect.stringContaining("toy") });
  expect(reply).toMatchObject({ status: "disconnected", location: "user" });
  expect(() => process.kill(pid, 0)).toThrow();
});
