import { userInfo } from "node:os";
import { askGit, attempt } from "@kiwi/util";
import type { Call } from "../contract/call.js";

/** Without the setting, git would make up an address from the machine's name. */
const IDENTITY = ["-c", "user.useConfigOnly=true", "var", "GIT_AUTHOR_IDENT"];

const authors = new WeakMap<Call, Promise<string | undefined>>();

async function findAuthor({ projectPath, userPath, gitEnvironment }: Call) {
  const identity =
    gitEnvironment && (await askGit(projectPath ?? userPath, IDENTITY, gitEnvironment));
  return identity?.match(/^.*>/)?.[0] ?? attempt(() => userInfo().username);
}

/** Who publishes, for a registry without accounts: as git knows them, else as the system does. */
export function authorOf(call: Call): Promise<string | undefined> {
  const author = authors.get(call) ?? findAuthor(call);
  authors.set(call, author);
  return author;
}
