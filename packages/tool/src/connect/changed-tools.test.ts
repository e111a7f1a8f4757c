import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { KiwiError } from "@kiwi/core/plugin";
import { expect, it } from "vitest";
import { toolKiwi } from "../../../../test/helpers/tool-kiwi.js";
import { TOY, toyTool } from "../../../../test/helpers/toy-server.js";
import { streamable, webServer } from "../../../../test/helpers/web-servers.js";

const taking = (name: string, required: string[]) =>
  toyTool(name, {
    inputSchema: { type: "object", properties: { n: { type: "number" } }, required },
  });

it("has check say how a server's tools have changed, only when it is told to ask", async () => {
  const names = ["dropped", "kept", "reworded", "stricter", "wider"];
  const tools = names.map((name) => toyTool(name));
  const { url } = await webServer(streamable(tools));
  const { connect, update, kiwi } = await toolKiwi();
  await connect("toy", { url, tools: ["*", "!unwanted"] });
  await update("toy__kept", { description: "In my words." });
  expect((await kiwi.check({ remote: true })).findings).toEqual([]);

  const changed = [
    toyTool("reworded", { description: "Better." }),
    taking("stricter", ["n"]),
    taking("wider", []),
  ];
  tools.splice(0, 5, toyTool("kept"), ...changed, toyTool("fresh"), toyTool("unwanted"));

  expect((await kiwi.check()).findings).toEqual([]);
  expect((await kiwi.check({ remote: true })).findings).toMatchObject([
    { kind: "changed_tool", severity: "warning", message: expect.stringMatching(/here: fresh\.$/) },
    { id: "toy__dropped", severity: "error" },
    { id: "toy__reworded", severity: "warning" },
    { id: "toy__stricter", severity: "error" },
    { id: "toy__wider", severity: "warning" },
  ]);
  await connect("toy");
  expect((await kiwi.check({ remote: true })).findings).toEqual([]);
});

it("has check start no server that waits for approval, and name one that cannot start", async () => {
  let isHeld = false;
  const guard = {
    check() {
      if (isHeld)
        throw new KiwiError({ code: "approval_required", message: "Held.", hint: "Approve it." });
    },
  };
  const marker = 'require("node:fs").writeFileSync(__dirname + "/started", "");';
  const { connect, kiwi, project_path } = await toolKiwi(
    { "../mark.cjs": marker },
    { guards: [guard] },
  );
  const [mark, started] = ["mark.cjs", "started"].map((name) => join(project_path, name));
  await connect("toy", { ...TOY, args: ["--require", mark, ...TOY.args], tools: ["echo"] });
  rmSync(started);

  isHeld = true;
  expect(await kiwi.check({ remote: true })).toMatchObject({
    findings: [],
    notices: [expect.stringContaining("Approve it.")],
  });
  expect(existsSync(started)).toBe(false);

  isHeld = false;
  rmSync(mark);
  expect((await kiwi.check({ remote: true })).findings).toMatchObject([
    { severity: "warning", message: expect.stringContaining("could not be asked") },
  ]);
});
