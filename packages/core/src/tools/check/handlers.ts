// Asks a handler for the problems of its own type. One that fails hides no other finding.
import { messageOf } from "@kiwi/util";
import type { Awaitable, Entry, Item } from "../../contract/item.js";
import type { Problem } from "../../contract/problem.js";
import type { Library } from "../../library/library.js";
import { listOf, object, text } from "../../library/shapes.js";

const problem = { kind: text, message: text, hint: text };
const SHAPES = {
  problems: listOf(object(problem)),
  remoteProblems: listOf(object({ ...problem, item: object({ path: text, space: object({}) }) })),
};

async function asked<T>(
  { call, notices }: Library,
  type: string,
  member: keyof typeof SHAPES,
  ask: () => Awaitable<T[] | undefined>,
): Promise<T[]> {
  try {
    const found = (await ask()) ?? [];
    const fault = SHAPES[member](found, "result");
    if (fault) throw new Error(fault);
    return found;
  } catch (error) {
    call.signal.throwIfAborted();
    notices.add(`Not all was checked: "${member}" of the type ${type} failed: ${messageOf(error)}`);
    return [];
  }
}

export function handlerProblems(library: Library, item: Item): Awaitable<Problem[]> {
  const handler = library.handlers.get(item.type);
  if (!handler.problems) return [];
  return asked(library, item.type, "problems", () => handler.problems?.(item, library.call));
}

export const remoteProblems = (library: Library, type: string, entries: Entry[]) =>
  asked(library, type, "remoteProblems", () =>
    library.handlers.get(type).remoteProblems?.(entries, library.call),
  );
