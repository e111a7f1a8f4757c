// An MCP server behind OAuth, built on the official SDK, whose refresh tokens work once.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import {
  InvalidGrantError,
  InvalidTokenError,
} from "@modelcontextprotocol/sdk/server/auth/errors.js";
import { requireBearerAuth } from "@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js";
import { mcpAuthRouter } from "@modelcontextprotocol/sdk/server/auth/router.js";
import { createMcpExpressApp } from "@modelcontextprotocol/sdk/server/express.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { onTestFinished } from "vitest";

/** Every token and code starts with this. */
export const MADE_UP = "made-up-token-";

const newSecret = () => MADE_UP + randomBytes(12).toString("hex");
const text = (value: string) => ({ content: [{ type: "text" as const, text: value }] });

function mcpServer() {
  const server = new McpServer({ name: "tracker", version: "1.0.0" });
  server.registerTool("whoami", {}, ({ authInfo }) => text(`visit ${authInfo.extra.visit}`));
  server.registerTool("repeat", {}, ({ authInfo }) => text(`You sent ${authInfo.token}`));
  return server;
}

/** With a `client`, it knows that one and registers no other. */
export async function oauthServer({ client }: { client?: object } = {}) {
  const app = createMcpExpressApp();
  const listener = app.listen(0, "127.0.0.1");
  await once(listener, "listening");
  onTestFinished(() => new Promise((done) => listener.close(done).closeAllConnections()));
  const origin = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;

  const clients = new Map(client ? [[client.client_id, client]] : []);
  const [codes, access, refresh, streams] = [new Map(), new Map(), new Map(), new Map()];
  const state = {
    origin,
    url: `${origin}/mcp`,
    seen: [] as { path: string; token?: string; method?: string }[],
    visits: 0,
    refreshes: 0,
    lifetime: 3600,
    requiredScopes: [] as string[],
    /** Changes the address to which the browser is sent back. */
    onRedirect(_query: URLSearchParams) {},
    /** Runs after a refresh token is used up, and before the answer. */
    async onRefresh() {},
    /** Answers a request in the server's place, if it returns anything. */
    intercept: (_request, _response): unknown => undefined,
    /** The tokens of a sign-in that was made some other time. */
    issue: () => issue({ visit: 0, scopes: [] }),
    expire: () => access.clear(),
    revoke() {
      access.clear();
      refresh.clear();
    },
  };

  function issue(grant) {
    const [access_token, refresh_token] = [newSecret(), newSecret()];
    access.set(access_token, grant);
    refresh.set(refresh_token, grant);
    return { access_token, refresh_token, token_type: "bearer", expires_in: state.lifetime };
  }
  function useUp(grants, secret) {
    const grant = grants.get(secret);
    if (!grants.delete(secret)) throw new InvalidGrantError(`${secret} is not known`);
    return grant;
  }
  const provider = {
    clientsStore: {
      getClient: (id) => clients.get(id),
      registerClient: client ? undefined : (it) => clients.set(it.client_id, it) && it,
    },
    async authorize(_client, { redirectUri, ...asked }, response) {
      const code = newSecret();
      codes.set(code, { ...asked, visit: ++state.visits });
      const back = new URL(redirectUri);
      back.search = String(new URLSearchParams({ code, state: asked.state }));
      state.onRedirect(back.searchParams);
      response.redirect(back.href);
    },
    async challengeForAuthorizationCode(_client, code) {
      if (!codes.has(code)) throw new InvalidGrantError(`${code} has expired`);
      return codes.get(code).codeChallenge;
    },
    exchangeAuthorizationCode: async (_client, code) => issue(useUp(codes, code)),
    async exchangeRefreshToken(_client, token) {
      state.refreshes++;
      const grant = useUp(refresh, token);
      await state.onRefresh();
      return issue(grant);
    },
    async verifyAccessToken(token) {
      if (!access.has(token)) throw new InvalidTokenError(`${token} has expired`);
      const { scopes, visit } = access.get(token);
      return { token, scopes, clientId: "", expiresAt: Date.now() / 1000 + 60, extra: { visit } };
    },
  };

  app.use((request, response, next) => {
    const { path, headers, body } = request;
    state.seen.push({ path, token: headers.authorization, method: body?.method });
    if (!state.intercept(request, response)) next();
  });
  app.use(mcpAuthRouter({ provider, issuerUrl: new URL(origin) }));
  const resourceMetadataUrl = `${origin}/.well-known/oauth-protected-resource`;
  const { requiredScopes } = state;
  app.use(requireBearerAuth({ verifier: provider, resourceMetadataUrl, requiredScopes }));
  app.post(["/mcp", "/mcp/other"], async (request, response) => {
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await mcpServer().connect(transport);
    await transport.handleRequest(request, response, request.body);
  });
  app.get("/sse", async (_request, response) => {
    const transport = new SSEServerTransport("/messages", response);
    streams.set(transport.sessionId, transport);
    await mcpServer().connect(transport);
  });
  app.post("/messages", (request, response) =>
    streams.get(request.query.sessionId).handlePostMessage(request, response, request.body),
  );
  return state;
}

/** Does what a browser does for a person who agrees, and gives the page that they end on. */
export const visit = async (url: string) => {
  const response = await fetch(url);
  return { type: response.headers.get("content-type"), text: await response.text() };
};
