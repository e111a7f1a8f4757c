// Where sign-ins are kept: one file for each address, in the user space.
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { KiwiError, makePrivateFolder, withLock, writeAtomic } from "@kiwi/core/plugin";
import { attempt, sha256 } from "@kiwi/util";
import type {
  AuthorizationServerMetadata,
  OAuthTokens,
  StoredOAuthClientInformation,
} from "@modelcontextprotocol/client";
import type { OAuthSettings } from "../parameters.js";

export interface SignIn {
  /** New with each visit to the browser. A refresh keeps it. */
  id: string;
  /** The one address that gets the access token. */
  url: string;
  /** The name under which that was connected. */
  server: string;
  /** As discovered at the sign-in and never again, so no server can redirect the refresh token. */
  authorization_server: string;
  metadata?: AuthorizationServerMetadata;
  resource?: string;
  client: StoredOAuthClientInformation;
  /** What the user gave, for the next sign-in. */
  settings: Omit<OAuthSettings, "client_secret">;
  tokens: OAuthTokens;
  /** When the tokens were issued, in milliseconds since 1970. */
  received_at: number;
}

type Update = (current: SignIn | undefined) => Promise<SignIn | undefined>;

export interface SignInStore {
  read(): SignIn | undefined;
  /** Stores what `change` returns, if anything. It may be run again. `signal` only ends the wait. */
  update(change: Update, signal?: AbortSignal): Promise<void>;
}

const FORMAT = 1;
const OWNER_ONLY = 0o600;

const folderIn = (userPath: string): string => join(userPath, "sessions", "servers");

/**
 * The name by which a sign-in is allowed and approved, as a secret is. It stands for the whole
 * address, since paths and queries tell tenants apart.
 */
export function signInName(url: string): string {
  const label = new URL(url).hostname.slice(0, 60).replace(/[^a-z\d]+/g, "_");
  return `SIGN_IN_${label}_${sha256(url).slice(0, 16)}`.toUpperCase();
}

export class SignInFile implements SignInStore {
  readonly path: string;

  constructor(
    userPath: string,
    readonly name: string,
  ) {
    this.path = join(folderIn(userPath), `${name}.json`);
  }

  /** A damaged file counts as none, so that signing in mends it. */
  read(): SignIn | undefined {
    if (!statSync(this.path, { throwIfNoEntry: false })) return undefined;
    const { format, ...signIn } = attempt(() => JSON.parse(readFileSync(this.path, "utf8"))) ?? {};
    if (format > FORMAT) {
      throw new KiwiError({
        code: "unsupported",
        message: `The sign-in in ${this.path} is from a newer Kiwi.`,
        hint: "Upgrade Kiwi, or delete that file and connect again.",
      });
    }
    const isWhole = typeof signIn.tokens?.access_token === "string" && signIn.client;
    return isWhole && attempt(() => signInName(signIn.url)) === this.name ? signIn : undefined;
  }

  update(change: Update, signal?: AbortSignal): Promise<void> {
    makePrivateFolder(dirname(dirname(this.path)));
    makePrivateFolder(dirname(this.path));
    return withLock(
      `${this.path}.lock`,
      async (lock) => {
        const next = await change(this.read());
        if (!next) return;
        const text = `${JSON.stringify({ format: FORMAT, ...next }, null, 2)}\n`;
        writeAtomic(this.path, text, { mode: OWNER_ONLY, lock });
      },
      { signal },
    );
  }

  /** Waits for a refresh that is under way, which would bring the file back. */
  remove(): Promise<void> {
    return withLock(`${this.path}.lock`, () => rmSync(this.path, { force: true }));
  }
}

export const allSignInFiles = (userPath: string): SignInFile[] =>
  (attempt(() => readdirSync(folderIn(userPath))) ?? [])
    .filter((name) => name.endsWith(".json"))
    .map((name) => new SignInFile(userPath, basename(name, ".json")));

/** For a sign-in that the server has yet to accept. */
export function inMemory(signIn: SignIn): SignInStore {
  let current = signIn;
  let queue: Promise<unknown> = Promise.resolve();
  return {
    read: () => current,
    update(change) {
      const done = queue.then(async () => {
        current = (await change(current)) ?? current;
      });
      queue = done.catch(() => {});
      return done;
    },
  };
}

/** What no output may show, each under the label that takes its place. */
export const secretsOf = ({
  tokens,
  client,
}: Partial<Pick<SignIn, "tokens" | "client">>): [label: string, secret: string][] =>
  Object.entries({
    access_token: tokens?.access_token,
    refresh_token: tokens?.refresh_token,
    id_token: tokens?.id_token,
    client_secret: client?.client_secret,
  }).flatMap(([label, secret]) => (secret ? [[label, secret]] : []));
