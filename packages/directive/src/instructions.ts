// What `run` and the step by step actions both tell an agent.
import { type Call, type Item, KiwiError, type Reply } from "@kiwi/core/plugin";
import { shellWords } from "@kiwi/util";

/** Another client would have put the command's output in its place. */
const INLINE_COMMAND = /(?:^|\s)!`[^`\n]+`|^ *```!/m;

export const sentences = (...parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(" ");

/** The lists that hold something, as fields of a reply. */
export const nonEmpty = (lists: Record<string, unknown[]>): Reply =>
  Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0));

export const askFor = (missing: string[], action: string): string =>
  `Ask the user for ${missing.join(", ")}, then ${action} this again with the answers.`;

export const sayMissing = (names: string[]): string | false =>
  names.length > 0 &&
  `It needs what the library lacks: ${names.join(", ")}. Install each with load and a destination, or tell the user.`;

export const sayOpen = (open: Reply[]): string =>
  open.length === 1
    ? `The earlier run ${open[0]?.run_id} of this directive is still open.`
    : "Earlier runs of this directive are still open, and open_runs lists them.";

export const adviceOn = ({ files = [], content }: Pick<Item, "files" | "content">): string =>
  sentences(
    files.length > 0 && "Read one of its files with load and file; run one with _file and _args.",
    INLINE_COMMAND.test(content) &&
      "Kiwi has run no command marked with !: where you need its output, run it yourself.",
  );

/** `words` are those of the command with which a person would do the same. */
export function onlyForPeople(
  id: string,
  words: string[],
  { projectPath }: Call,
  { isPrompt = false } = {},
): KiwiError {
  const command = shellWords([
    "kiwi",
    ...words,
    ...(projectPath ? ["--project", projectPath] : []),
  ]);
  return new KiwiError({
    code: "forbidden",
    message: `"${id}" has disable-model-invocation, so only a person may run it or its scripts.`,
    hint: `Tell the user, who can ${isPrompt ? "pick it as a prompt, or " : ""}run it in a terminal with: ${command}. Do not do that yourself.`,
  });
}
