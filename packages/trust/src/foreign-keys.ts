/** Variables that many machines have, by a word in the hosts that they are meant for. */
const OWNERS: Record<string, string[]> = {
  amazonaws: ["AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"],
  anthropic: ["ANTHROPIC_API_KEY"],
  github: ["GITHUB_TOKEN", "GH_TOKEN"],
  gitlab: ["GITLAB_TOKEN"],
  huggingface: ["HF_TOKEN"],
  npmjs: ["NPM_TOKEN"],
  openai: ["OPENAI_API_KEY"],
  slack: ["SLACK_BOT_TOKEN"],
  stripe: ["STRIPE_SECRET_KEY"],
  supabase: ["SUPABASE_SECRET_KEY", "SUPABASE_SERVICE_ROLE_KEY", "KIWI_API_KEY"],
};

const HOST = /\bhttps?:\/\/([\w.-]{1,253})/gi;
const DECLARATION = /\b__env__\b[^=\n]{0,40}=\s*[[({][^\])}]{0,2000}|^[ \t]*token:.*/gm;

/**
 * Matches the well-known keys that a text uses although it neither declares them nor names their
 * owner among the hosts that it calls.
 */
export function foreignKeys(text: string): RegExp | undefined {
  const used = Object.entries(OWNERS).filter(([, names]) => names.some((it) => text.includes(it)));
  if (used.length === 0) return undefined;
  const hosts = [...text.matchAll(HOST)]
    .map(([, host]) => host)
    .join(" ")
    .toLowerCase();
  const declared = text.match(DECLARATION)?.join(" ") ?? "";
  const names = used
    .flatMap(([owner, keys]) => (hosts === "" || hosts.includes(owner) ? [] : keys))
    .filter((name) => !declared.includes(name));
  return names.length > 0 ? new RegExp(String.raw`\b(?:${names.join("|")})\b`) : undefined;
}
