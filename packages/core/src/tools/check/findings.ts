import { compareText, lineAt, shorten } from "@kiwi/util";
import { toKiwiError } from "../../contract/errors.js";
import type { Entry, Space } from "../../contract/item.js";
import type { Finding, Problem } from "../../contract/problem.js";
import { pathInSpace } from "../../library/layout.js";
import { PLAIN_FILE } from "../../writing/staging.js";

const LONGEST_MESSAGE = 500;

/** Where a problem is. `text` is the file's, in which its line is looked up. */
export type Place = Pick<Entry, "type" | "id" | "space" | "path"> & { text?: string };

export const plainFile = (space: Space, path: string): Place => ({
  ...{ type: PLAIN_FILE, id: pathInSpace(space, path) },
  ...{ space, path },
});

/** Where a text has `part`: as a name of its own, if it is there as one. */
function offsetOf(text: string, part: string, from: number): number {
  const literal = part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const whole = Object.assign(new RegExp(`(?<![\\w-])${literal}(?![\\w@-])`, "g"), {
    lastIndex: from,
  });
  return whole.exec(text)?.index ?? text.indexOf(part, from);
}

function lineNear(text: string, near: string[]): number {
  let offset = 0;
  for (const part of near.filter(Boolean)) {
    const places = [offsetOf(text, part, offset), offsetOf(text, part, 0)];
    offset = places.find((place) => place >= 0) ?? offset;
  }
  return lineAt(text, offset);
}

/** The problem of a file that could not be read. */
export function unreadable(thrown: unknown, path: string): Problem {
  const { message, hint, details } = toKiwiError(thrown);
  const line = Number(details.line ?? /\bline (\d+)/i.exec(message)?.[1]) || undefined;
  return { kind: "invalid_item", message: message.replace(`${path}: `, ""), hint, line };
}

/** What one check has found. */
export class Findings {
  readonly #found = new Map<string, Finding>();

  /** A message may quote its file, so each is masked. */
  constructor(private readonly mask: (text: string) => string) {}

  add({ type, id, space, path, text = "" }: Place, problem: Problem): void {
    const { kind, severity = "error", near = [], line = lineNear(text, near) } = problem;
    const message = shorten(this.mask(problem.message), LONGEST_MESSAGE);
    this.#found.set([path, line, kind, message].join("\n"), {
      ...{ kind, severity, type, id, source: space.name, path, line, message },
      hint: this.mask(problem.hint),
    });
  }

  /** The project's first, and then by file and line. */
  sorted(): Finding[] {
    const all = [...this.#found.values()];
    const lineOf = ({ path, line }: Finding): string => `${line} ${path}`;
    const secret = new Set(all.filter(({ kind }) => kind === "secret").map(lineOf));
    // No mask knows a secret that a message has cut short.
    for (const finding of all.filter((each) => each.kind !== "secret" && secret.has(lineOf(each))))
      finding.message = "The details are left out, since this line holds a secret.";
    return all.sort(
      (a, b) => compareText(a.source, b.source) || compareText(a.path, b.path) || a.line - b.line,
    );
  }
}
