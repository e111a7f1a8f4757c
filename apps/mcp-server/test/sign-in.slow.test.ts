import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runBlocks } from "../../../test/helpers/doc-blocks.js";
import { MADE_UP, oauthServer, visit } from "../../../test/helpers/oauth-server.js";
import { eventually } from "./helpers/processes.js";
import { KIWI, type Sandbox, sandbox, writeFiles } from "./helpers/sandbox.js";

const WHOAMI = { action: "run", type: "tool", id: "tracker__whoami" };

/** Starts `kiwi`, and gives the address that it prints for signing in. */
async function start(box: Sandbox, args: string[], env = {}) {
  const child = spawn(process.execPath, [KIWI, ...args], {
    cwd: box.project,
    env: { ...box.env, ...env },
  });
  box.onClose(async () => child.kill());
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      output += text;
    });
  }
  const ended = once(child, "close").then(([status]) => ({ status, output }));
  const page = /^http\S+authorize\S+(?=\n)/m;
  await eventually(() => expect(output).toMatch(page));
  return { child, ended, url: String(page.exec(output)) };
}

async function signIn(box: Sandbox, args: string[]) {
  const { url, ended } = await start(box, [...args, "--no-browser"]);
  await visit(url);
  const { status, output } = await ended;
  expect(status, output).toBe(0);
  expect(output).not.toContain(MADE_UP);
}

it("refreshes once for four processes, which all follow a later sign-in", async () => {
  const [box, tracker] = [sandbox(), await oauthServer()];
  await signIn(box, ["connect", "tracker", "--url", tracker.url]);
  const servers = await Promise.all([1, 2, 3, 4].map(() => box.serve()));
  const callAll = () => Promise.all(servers.map(async (it) => (await it.execute(WHOAMI)).result));
  await callAll();

  tracker.expire();
  tracker.seen.length = 0;
  // The answer waits until each process has been refused, so that all four want a refresh.
  tracker.onRefresh = () =>
    eventually(() => expect(tracker.seen.filter(({ token }) => token)).toHaveLength(4));

  expect(await callAll()).toEqual(Array(4).fill("visit 1"));
  expect(tracker.refreshes).toBe(1);

  tracker.revoke();
  const error = await servers[0].fails("execute", WHOAMI);
  expect(error.code).toBe("unauthorized");
  await signIn(box, error.hint.split("with: kiwi ")[1].split(" "));

  expect(await callAll()).toEqual(Array(4).fill("visit 2"));
  expect(JSON.stringify(error) + servers.map(({ stderr }) => stderr())).not.toContain(MADE_UP);
});

it("keeps a refresh that Ctrl+C interrupts, and nothing of a sign-in that it does", async () => {
  const [box, tracker] = [sandbox(), await oauthServer()];
  await signIn(box, ["connect", "tracker", "--url", tracker.url]);
  // With nothing on the PATH, no browser can be opened, which must not end the command.
  const again = await start(box, ["connect", "tracker", "--sign-in"], { PATH: box.home });
  again.child.kill("SIGINT");
  expect(await again.ended).toMatchObject({
    status: 1,
    output: expect.stringMatching(/interrupted/i),
  });

  tracker.expire();
  const run = spawn(process.execPath, [KIWI, "run", "tool", WHOAMI.id], {
    cwd: box.project,
    env: box.env,
  });
  tracker.onRefresh = async () => {
    run.kill("SIGINT");
    await new Promise((resolve) => setTimeout(resolve, 300));
  };
  expect(await once(run, "close")).toEqual([1, null]);

  expect((await box.json(["run", "tool", WHOAMI.id])).result).toBe("visit 1");
  expect(tracker.refreshes).toBe(1);
});

it("gives the sign-in to a worktree, to an installed tool once approved, and not to git", async () => {
  const [box, tracker] = [sandbox(), await oauthServer()];
  writeFiles(box.project, {
    ".mcp.json": JSON.stringify({ mcpServers: { tracker: { url: tracker.url } } }),
  });
  await signIn(box, ["connect", "--from", ".mcp.json"]);
  const git = (cwd: string, ...args: string[]) =>
    String(
      execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@t.invalid", ...args], { cwd }),
    );
  const worktree = join(box.root, "worktree");
  for (const words of ["init -q", "add .", "commit -qm Tools", `worktree add -q ${worktree}`])
    git(box.project, ...words.split(" "));
  git(box.userPath, "init", "-q");

  expect((await box.json(["run", "tool", WHOAMI.id], { cwd: worktree })).result).toBe("visit 1");
  const left = await box.json(["disconnect", "tracker", "--yes"], { cwd: worktree });
  expect(left).toMatchObject({ signed_out: false, removed: expect.arrayContaining([WHOAMI.id]) });
  expect((await box.json(["run", "tool", WHOAMI.id])).result).toBe("visit 1");
  expect(git(box.userPath, "status", "--porcelain")).not.toContain("sessions");

  const server = await box.serve();
  await server.execute({ ...WHOAMI, action: "publish" });
  await server.load({ type: "tool", id: WHOAMI.id, source: "registry", destination: "user" });
  const installed = { ...WHOAMI, location: "user" };
  const { code, hint, variables } = await server.fails("execute", installed);
  expect(code).toBe("approval_required");
  const approval = await box.cli([.../kiwi (approve .*?)\. Do/.exec(hint)[1].split(" "), "--yes"]);
  expect(approval.stdout).toContain(variables[0]);
  expect((await server.execute(installed)).result).toBe("visit 1");

  const file = join(box.userPath, "sessions/servers", `${variables[0]}.json`);
  chmodSync(file, 0o644);
  expect((await box.cli(["doctor"])).stdout).toContain(`chmod 600 ${file}`);
});

// The stand-in for a browser is found as `xdg-open`.
it.runIf(process.platform === "linux")("signs in and out as the docs show", async () => {
  const client = {
    client_id: "my-app",
    client_secret: "made-up-secret",
    redirect_uris: ["http://127.0.0.1:1/callback"],
  };
  const [box, wiki, chat] = [sandbox(), await oauthServer(), await oauthServer({ client })];
  writeFiles(box.home, { "xdg-open": `#!${process.execPath}\nfetch(process.argv[2]);\n` });
  chmodSync(join(box.home, "xdg-open"), 0o755);
  const env = { APP_SECRET: client.client_secret };
  const standIns = {
    "https://wiki.example.com": wiki.origin,
    "https://chat.example.com": chat.origin,
    " --callback-port 8765": "",
  };

  await runBlocks("docs/servers.md", standIns, async ({ code }) => {
    const { status, stderr } = await box.shell(`PATH="${box.home}:$PATH"\n${code}`, { env });
    expect(status, stderr).toBe(0);
  });

  const folder = join(box.userPath, "sessions/servers");
  const left = readdirSync(folder).filter((name) => name.endsWith(".json"));
  expect([wiki.visits, chat.visits]).toEqual([2, 1]);
  expect(left.map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")).url)).toEqual([
    chat.url,
  ]);
});
