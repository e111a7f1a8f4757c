import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { allowSecrets } from "@kiwi/runner";
import { describe, expect, it, vi } from "vitest";
import { MADE_UP, oauthServer, visit } from "../../../../../test/helpers/oauth-server.js";
import { failure, toolKiwi } from "../../../../../test/helpers/tool-kiwi.js";
import { webServer } from "../../../../../test/helpers/web-servers.js";

type Options = Parameters<typeof oauthServer>[0];

/** A server, and a Kiwi whose user does `browser.open` with each page. */
async function setUp(options?: Options) {
  const server = await oauthServer(options);
  const pages: ReturnType<typeof visit>[] = [];
  const browser = { open: (url: string) => void pages.push(visit(url)) };
  const kiwi = await toolKiwi({}, { showSignInPage: ({ url }) => browser.open(url) });
  const folder = join(kiwi.userPath, "sessions", "servers");
  const paths = () =>
    (existsSync(folder) ? readdirSync(folder) : [])
      .filter((name) => name.endsWith(".json"))
      .map((name) => join(folder, name));
  const stored = () => paths().map((path) => readFileSync(path, "utf8"));
  /** Calls in a second project, which has a tool for this address. */
  function otherProject(url = server.url) {
    const project_path = join(kiwi.root, "clone");
    mkdirSync(join(project_path, ".ai/tools"), { recursive: true });
    const file = `executor_id: mcp_http\nconfig: {url: "${url}", tool_name: whoami}\n`;
    writeFileSync(join(project_path, ".ai/tools/mine.yaml"), file);
    const execute = (action: string, id: string, parameters = {}, caller = "agent") =>
      kiwi.kiwi.execute({ action, type: "tool", id, parameters, project_path }, { caller });
    return { project_path, execute };
  }
  return { ...kiwi, server, browser, pages, paths, stored, otherProject };
}

async function signedIn(path = "/mcp") {
  const all = await setUp();
  await all.connect("tracker", { url: all.server.origin + path });
  return all;
}

it.each([
  ["/mcp", "http"],
  ["/sse", "sse"],
])("signs in at %s, and refreshes once for calls made together", async (path, transport) => {
  const { server, connect, run, load, paths, pages } = await setUp();

  const reply = await connect("tracker", { url: server.origin + path });
  await run("tracker__whoami");
  server.expire();
  const calls = await Promise.all([1, 2, 3].map(() => run("tracker__whoami")));

  expect(reply).toMatchObject({ status: "connected", signed_in: true, transport, count: 2 });
  expect((await pages[0]).text).toContain("signed in");
  expect(calls.map(({ result }) => result)).toEqual(["visit 1", "visit 1", "visit 1"]);
  expect(server.refreshes).toBe(1);
  expect(paths().map((file) => statSync(file).mode & 0o777)).toEqual([0o600]);
  expect((await load("tracker__whoami")).content).not.toContain(MADE_UP);
  expect(await connect("tracker")).not.toHaveProperty("signed_in");
});

it("uses a client that the user registered, and remembers it for the next sign-in", async () => {
  const free = await webServer(() => {});
  await free.stop();
  const [client_id, client_secret] = ["my-app", `${MADE_UP}of-the-app`];
  const redirect_uris = [`${free.url}/callback`];
  const { server, connect, run, browser } = await setUp({
    client: { client_id, client_secret, redirect_uris },
  });
  const opened = vi.spyOn(browser, "open");
  const callback_port = Number(new URL(free.url).port);

  const refused = await failure(connect("tracker", { url: server.url }));
  const oauth = { client_id, client_secret, callback_port, scope: "issues" };
  await connect("tracker", { url: server.url, oauth });
  server.revoke();
  await connect("tracker");
  server.expire();

  expect(refused).toMatchObject({
    code: "unauthorized",
    hint: expect.stringContaining("--client-id"),
  });
  expect(Object.fromEntries(new URL(opened.mock.lastCall[0]).searchParams)).toMatchObject({
    redirect_uri: redirect_uris[0],
    scope: "issues",
  });
  expect((await run("tracker__whoami")).result).toBe("visit 2");
});

describe("a sign-in that fails", () => {
  const refuse = (query: URLSearchParams) => {
    query.delete("code");
    query.set("error", "access_denied");
    query.set("error_description", "<script>No</script>");
  };

  it.each([
    [/refused: access_denied/, refuse],
    [/wrong state/, (query) => query.set("state", "another")],
    [/wrong state/, (query) => query.delete("state")],
    [/has expired/, (query) => query.set("code", `${MADE_UP}old`)],
    [/Issuer mismatch/, (query) => query.set("iss", "http://127.0.0.1/another")],
  ])("says %s, as text, and keeps the earlier one", async (message, onRedirect) => {
    const { server, connect, stored, pages } = await signedIn();
    const before = stored();
    server.onRedirect = onRedirect;

    const error = await failure(connect("tracker", { sign_in: true }));

    expect(error).toMatchObject({ code: "unauthorized", error: expect.stringMatching(message) });
    expect(JSON.stringify(error)).not.toContain(MADE_UP);
    expect(await pages[1]).toEqual({ type: "text/plain; charset=utf-8", text: `${error.error}\n` });
    expect(stored()).toEqual(before);
  });

  it("stores nothing when it is abandoned, and stops listening", async () => {
    const { server, browser, kiwi, connect, userPath } = await setUp();
    const interrupt = new AbortController();
    let callback = "";
    browser.open = (url) => {
      callback = String(new URL(url).searchParams.get("redirect_uri"));
      interrupt.abort();
    };
    const parameters = { url: server.url };
    const request = { action: "connect", type: "tool", id: "tracker", parameters };

    const cancelled = await failure(kiwi.execute(request, { signal: interrupt.signal }));
    const late = await failure(connect("tracker", { ...parameters, timeout: 0.5 }));

    expect([cancelled.code, late.code]).toEqual(["cancelled", "timeout"]);
    await expect(fetch(callback)).rejects.toThrow();
    expect(existsSync(join(userPath, "sessions"))).toBe(false);
  });

  it("stores nothing when the server does not take the new token", async () => {
    const { server, connect, stored } = await setUp();
    server.intercept = ({ path }, response) => path === "/mcp" && response.status(401).end();

    const { error } = await failure(connect("tracker", { url: server.url }));

    expect(error).toContain("did not accept");
    expect(stored()).toEqual([]);
  });

  it("shows no page that is not on the web", async () => {
    const { server, connect, pages } = await setUp();
    const path = "/.well-known/oauth-authorization-server";
    const metadata = await (await fetch(server.origin + path)).json();
    server.intercept = (request, response) =>
      request.path === path && response.json({ ...metadata, authorization_endpoint: "file:///x" });

    expect((await failure(connect("tracker", { url: server.url }))).error).toContain("https://");
    expect(pages).toEqual([]);
  });

  it("points to a key where the server shows no sign of OAuth", async () => {
    const { connect, pages } = await setUp();
    const { url } = await webServer((_, response) => response.writeHead(401).end());

    expect(await failure(connect("keyed", { url }))).toMatchObject({
      code: "unauthorized",
      hint: expect.stringContaining("auth"),
    });
    expect(pages).toEqual([]);
  });
});

describe("a token", () => {
  it("is hidden in results and in errors, however far into them", async () => {
    const { server, run } = await signedIn();
    const { result } = await run("tracker__repeat");
    server.intercept = ({ headers }, response) =>
      response.status(500).end(`${"x".repeat(270)} ${headers.authorization}`);

    const error = await failure(run("tracker__whoami"));

    expect(result).toBe("You sent [secret access_token]");
    expect(error.error).toContain("Bearer [secret");
    expect(JSON.stringify(error)).not.toContain(MADE_UP);
  });

  it("is hidden in a file that is made of a resource", async () => {
    const { server, run } = await signedIn();
    server.intercept = ({ headers, body }, response) => {
      const resource = {
        uri: "a:b",
        mimeType: "text/plain",
        blob: btoa(headers.authorization ?? ""),
      };
      const result = { content: [{ type: "resource", resource }] };
      return (
        body?.method === "tools/call" && response.json({ jsonrpc: "2.0", id: body.id, result })
      );
    };

    const { files } = await run("tracker__whoami");

    expect(readFileSync(files[0], "utf8")).toBe("Bearer [secret access_token]");
  });

  it("goes to no other path of the host, by a file or by a redirect", async () => {
    const { server, run, update } = await signedIn();
    await update("tracker__repeat", { replace: { old: server.url, new: `${server.url}/other` } });
    server.intercept = ({ path }, response) =>
      path === "/mcp" && response.status(307).location("/mcp/other").end();

    expect((await failure(run("tracker__repeat"))).code).toBe("unauthorized");
    expect((await failure(run("tracker__whoami"))).reason).toBe("redirect");
    expect(server.seen.filter(({ path, token }) => path === "/mcp/other" && token)).toEqual([]);
  });

  it("is refreshed only where it was issued, whatever the server names later", async () => {
    const { server, run } = await signedIn();
    const other = await webServer((_, response) => response.end());
    const challenge = `Bearer resource_metadata="${other.url}/metadata"`;
    server.intercept = ({ path }, response) =>
      path === "/mcp" && response.status(401).set("WWW-Authenticate", challenge).end();

    expect((await failure(run("tracker__whoami"))).code).toBe("unauthorized");
    expect(server.refreshes).toBe(1);
    expect(other.seen).toEqual([]);
  });

  it("is refreshed before it is sent, once its time is up", async () => {
    const { server, run, paths } = await signedIn();
    const [path] = paths();
    writeFileSync(path, readFileSync(path, "utf8").replace(/(?<="received_at": )\d+/, "1"));

    await run("tracker__whoami");
    await run("tracker__whoami");

    expect(server.refreshes).toBe(1);
  });

  it("outlasts an authorization server that is down", async () => {
    const { server, run } = await signedIn();
    server.expire();
    server.intercept = ({ path }, response) => path === "/token" && response.destroy();

    const error = await failure(run("tracker__whoami"));
    server.intercept = () => undefined;

    expect(error).toMatchObject({ code: "unavailable", reason: "refresh_failed" });
    expect((await run("tracker__whoami")).result).toBe("visit 1");
  });

  it("is replaced by connect when every refresh fails", async () => {
    const { server, run, connect } = await signedIn();
    server.expire();
    server.onRefresh = () => Promise.reject(new Error("A fault of the server's"));

    await connect("tracker");

    expect((await run("tracker__whoami")).result).toBe("visit 2");
  });

  it("outlasts a call that is cancelled during its refresh, which is then not sent", async () => {
    const { server, run, kiwi } = await signedIn();
    await run("tracker__whoami");
    const cancel = new AbortController();
    server.expire();
    const request = { action: "run", type: "tool", id: "tracker__whoami" };
    const cancelled = failure(kiwi.execute(request, { signal: cancel.signal }));
    server.onRefresh = async () => {
      cancel.abort();
      await cancelled;
    };

    expect((await cancelled).code).toBe("cancelled");
    expect((await run("tracker__whoami")).result).toBe("visit 1");
    const latest = server.seen.at(-1).token;
    const calls = server.seen.filter((it) => it.method === "tools/call" && it.token === latest);
    expect([server.refreshes, calls.length]).toEqual([1, 1]);
  });

  it("is left alone if a newer Kiwi stored it, and replaced if its file is damaged", async () => {
    const { connect, run, paths, stored } = await signedIn();
    writeFileSync(paths()[0], '{"format": 2}');
    expect((await failure(connect("tracker", { sign_in: true }))).code).toBe("unsupported");
    expect(stored()).toEqual(['{"format": 2}']);

    writeFileSync(paths()[0], "{");
    await connect("tracker");

    expect((await run("tracker__whoami")).result).toBe("visit 2");
  });
});

it("tells an agent the command, and opens no page for it", async () => {
  const { server, otherProject, pages } = await setUp();
  const { execute, project_path } = otherProject();

  expect(await failure(execute("connect", "tracker", { url: server.url }))).toMatchObject({
    code: "unauthorized",
    hint: expect.stringContaining(
      `kiwi connect tracker --url ${server.url} --project ${project_path}`,
    ),
  });
  expect(pages).toEqual([]);
});

it("names the scopes to add when a call needs more", async () => {
  const { server, run, connect } = await setUp();
  server.requiredScopes.push("read");
  await connect("tracker", { url: server.url });
  server.requiredScopes.splice(0, 1, "write");

  const { code, hint } = await failure(run("tracker__whoami"));
  await connect("tracker", { sign_in: true, oauth: { scope: "read write" } });

  expect(code).toBe("unauthorized");
  expect(hint).toContain("--sign-in --scope 'read write'");
  expect((await run("tracker__whoami")).result).toBe("visit 2");
});

describe("another project", () => {
  it("gets the sign-in only once it is allowed there", async () => {
    const { server, run, otherProject, userPath } = await signedIn();
    const { execute, project_path } = otherProject();
    await run("tracker__whoami");
    server.seen.length = 0;

    const errors = [
      await failure(execute("run", "mine", {}, "person")),
      await failure(execute("run", "mcp_discover", { url: server.url })),
      await failure(execute("connect", "tracker", { url: server.url })),
    ];

    expect(new Set(errors.map(({ code }) => code))).toEqual(new Set(["approval_required"]));
    expect(server.seen.filter(({ token }) => token)).toEqual([]);
    expect(errors[0].hint).toContain(`kiwi secret allow ${errors[0].variables[0]}`);
    await allowSecrets(userPath, project_path, errors[0].variables);
    expect((await execute("run", "mine")).result).toBe("visit 1");
  });

  it("gets it for an address that a person types, and not for one from a file", async () => {
    const { server, otherProject, browser } = await signedIn();
    const { execute } = otherProject();
    const { url } = server;
    browser.open = () => {
      throw new Error("Asked to sign in");
    };

    const fromFile = await failure(execute("connect", "t", { url, expand: true }, "person"));
    expect(fromFile.error).toContain("Asked to sign in");
    expect((await execute("run", "mcp_discover", { url }, "person")).result.count).toBe(2);
    expect((await failure(execute("run", "mine"))).code).toBe("approval_required");
    await execute("connect", "t", { url }, "person");

    expect((await execute("run", "mine")).result).toBe("visit 1");
  });
});

describe("disconnect", () => {
  it("deletes the sign-in, and where it was allowed", async () => {
    const { disconnect, stored, userPath } = await signedIn();

    expect(await disconnect("tracker", { confirm: true })).toMatchObject({ signed_out: true });

    expect(stored()).toEqual([]);
    expect(readFileSync(join(userPath, ".state/secrets.json"), "utf8")).not.toContain("SIGN_IN");
  });

  it("keeps it for the user space and other projects, until told to sign out", async () => {
    const { server, connect, disconnect, run, stored, otherProject } = await signedIn();
    const { execute, project_path } = otherProject();
    await execute("connect", "theirs", { url: server.url }, "person");
    await connect("personal", { url: server.url, location: "user" });

    const { signed_out, notices } = await disconnect("tracker", { confirm: true });

    expect(signed_out).toBe(false);
    expect(notices.join()).toContain(`${project_path}, "personal" in the user space`);
    expect((await execute("run", "theirs__whoami")).result).toBe("visit 1");
    expect((await run("personal__whoami")).result).toBe("visit 1");
    expect((await failure(disconnect("tracker", { sign_out: true }))).error).toContain("personal");
    await disconnect("tracker", { sign_out: true, confirm: true });
    expect(stored()).toEqual([]);
    expect((await failure(run("personal__whoami"))).code).toBe("unauthorized");
  });
});
