/** Joins patterns into one that matches any of them, whatever the case. */
export const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), "i");

/** Files that hold keys. A public key, and a key that `ssh -i` logs in with, give nothing away. */
export const KEY_FILE = anyOf(
  /\.ssh\b(?![/\\](?:config|known_hosts|authorized_keys|[\w-]{1,60}\.pub))(?<!\w\.ssh|-i\s\S{0,100})/,
  /\bid_(?:rsa|dsa|ecdsa|ed25519)\b(?!\.pub)(?<!-i\s\S{0,100})/,
  /\.aws\W{1,6}credentials|\.(?:netrc|npmrc|pypirc|git-credentials|gnupg)\b|\/etc\/shadow/,
  /\.kube\W{1,6}config|\.docker\W{1,6}config\.json|\.config\W{1,6}(?:gcloud|gh\W{1,6}hosts)/,
  /(?:\bcat |\bopen\(|\bPath\(|\breadFile(?:Sync)?\(|[=\s]@|contents? of )[^\n]{0,60}(?<!\w)\.env\b(?!\.(?:example|sample))/,
);

/** A Markdown file's header, with the comments above it. */
export const FRONTMATTER =
  /^\s*(?:<!--[^\n]*-->[ \t]*\n\s*){0,9}(?:---[ \t]*\n.*?\n---[ \t]*(?=\n|$)|```ya?ml[ \t]*\n.*?\n```[ \t]*(?=\n|$))/gis;
