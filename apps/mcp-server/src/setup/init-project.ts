import { existsSync, mkdirSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { isKiwiError, KiwiError } from "@kiwi/core/plugin";
import {
  IGNORED_IN_SPACE,
  ignoreInGit,
  readIfPresent,
  realPathOf,
  rewriteText,
  writeAtomic,
} from "@kiwi/store";
import { attempt, endLine, lineAt } from "@kiwi/util";
import { refuseFileAt } from "../config/paths.js";
import type { Settings } from "../config/settings.js";
import { decodeInput, readTextFile } from "../text-input.js";
import { AGENTS, filesThatImport } from "./instruction-files.js";
import { projectFile } from "./project-file.js";

const FOLDERS = ["directives", "scripts", "knowledge"];

const START = "<!-- kiwi:start -->";
const END = "<!-- kiwi:end -->";

const GUIDE = `${START}
## Kiwi

This project keeps its workflows (directives), scripts and notes in \`.ai/\`, and the \`kiwi\` MCP server finds and runs them. Search there before you work something out anew. In every call, \`project_path\` is the absolute path of the folder that holds this file.

| The user says | Call |
| --- | --- |
| "find X", "do we have X?" | \`search({query: "X", project_path})\` |
| "run directive X" | \`execute({action: "run", type: "directive", id: "X", project_path})\`, then follow its steps |
| "run script X" | \`execute({action: "run", type: "script", id: "X", parameters: {}, project_path})\`, with its inputs as the parameters |
| "show note X" | \`load({type: "knowledge", id: "X", project_path})\` |
| "remember this as X" | \`execute({action: "create", type: "knowledge", id: "X", parameters: {title, content}, project_path})\` |
| "publish directive X" | \`execute({action: "publish", type: "directive", id: "X", project_path})\` |
| "get directive X from the registry" | \`load({type: "directive", id: "X", destination: "project", project_path})\` |

For a directive that may be interrupted, use the action \`start\` in place of \`run\`. Kiwi then keeps your place, and \`resume\` finds it again.
${END}`;

export interface Written {
  path: string;
  status: "created" | "updated" | "unchanged";
}

/** Makes `.ai` and tells agents of it. What is there already stays. */
export function initProject(project: string): Written[] {
  for (const name of ["", ...FOLDERS]) refuseFileAt(join(project, ".ai", name));
  const folders = FOLDERS.map((name) => projectFile(project, `.ai/${name}`));
  // All is worked out first, so that a failure leaves nothing half made.
  const ignoreFile = projectFile(project, ".ai/.gitignore");
  const writeGuide = planEdit(projectFile(project, AGENTS), withGuide);
  for (const folder of folders) mkdirSync(folder, { recursive: true });
  const change = existsSync(ignoreFile) ? "updated" : "created";
  const status = ignoreInGit(dirname(ignoreFile), IGNORED_IN_SPACE) ? change : "unchanged";
  return [{ path: ignoreFile, status }, writeGuide()];
}

/** Lets each client that would pass over AGENTS.md see Kiwi's section, if the project has one. */
export function importGuide(
  project: string,
  settings: Settings,
): { files: Written[]; notices: string[] } {
  const guide = join(project, AGENTS);
  const files: Written[] = [];
  const notices: string[] = [];
  if (!attempt(() => readTextFile(guide).includes(START))) return { files, notices };
  for (const name of filesThatImport(settings, project)) {
    const line = `@${posix.dirname(name) === "." ? "./" : "../"}${AGENTS}`;
    // One of the two is often a link to the other.
    if (realPathOf(join(project, name)) === realPathOf(guide)) continue;
    try {
      files.push(planEdit(projectFile(project, name), (text) => withImport(text, line))());
    } catch (error) {
      if (!isKiwiError(error)) throw error;
      notices.push(`${error.message} Add the line ${line} to ${name} yourself.`);
    }
  }
  return { files, notices };
}

const withImport = (text: string, line: string): string =>
  /(?:^|\s)@(?:\.\.?\/)?AGENTS\.md(?!\S)/.test(text) ? text : withParagraph(text, line);

const withParagraph = (text: string, paragraph: string): string =>
  `${endLine(text)}${text ? "\n" : ""}${paragraph}\n`;

function planEdit(path: string, edit: (text: string, path: string) => string): () => Written {
  const bytes = readIfPresent(path);
  const text = bytes ? decodeInput(bytes, path) : "";
  const edited = edit(text, path);
  return () => {
    if (edited === text) return { path, status: "unchanged" };
    writeAtomic(path, bytes ? rewriteText(bytes, edited) : edited);
    return { path, status: bytes ? "updated" : "created" };
  };
}

function withGuide(text: string, path: string): string {
  const start = text.indexOf(START);
  if (start < 0) return withParagraph(text, GUIDE);
  const end = text.indexOf(END, start);
  if (end >= 0) return text.slice(0, start) + GUIDE + text.slice(end + END.length);
  throw new KiwiError({
    code: "invalid_item",
    message: `${path} has ${START} on line ${lineAt(text, start)}, but no ${END} after it.`,
    hint: "Put the second mark where Kiwi's section ends, or remove the first.",
  });
}
