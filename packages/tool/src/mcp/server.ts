import type { ChildRequest, Runner } from "@kiwi/runner";
import type { Endpoint } from "../http/endpoint.js";
import type { SignInStore } from "./oauth/store.js";

export interface LocalServer extends ChildRequest {
  transport: "stdio";
  /** What it gets beside its own `variables`. Only its start needs them. */
  inherited(): Record<string, string>;
}

export interface RemoteServer extends Endpoint {
  /** Tried first. The other is tried too. */
  transport: "http" | "sse";
  /** With its `id` in the pool's key, a new sign-in gets a connection of its own. */
  signIn?: { id: string; store: SignInStore };
}

/** What a server said in `WWW-Authenticate` as it refused a request. */
export interface Challenge {
  resource_metadata?: string;
  scope?: string;
  error?: string;
}

/** How to reach an MCP server, with nothing left to fill in. */
export type Server = LocalServer | RemoteServer;

export type StartChild = Runner["startChild"];

export interface RemoteTool {
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
  title?: string;
  /** Present only where the server says so. */
  destructive?: true;
}
