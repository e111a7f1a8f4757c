import type { Subject } from "../contract/guard.js";
import type { Item } from "../contract/item.js";
import type { Scope } from "../scope.js";
import { filesOf } from "./files.js";
import { originOf } from "./origins.js";
import type { OpenItem } from "./read.js";

export async function subjectOf(scope: Scope, item: Item): Promise<Subject> {
  const { type, id, space, path, parsed } = item as OpenItem;
  const origin = parsed.origin ?? (await originOf(scope, space, item)).from;
  const { projectPath } = space;
  return {
    type,
    id,
    space: space.name,
    projectPath,
    path,
    origin,
    files: () => filesOf(scope, item),
  };
}

export async function authorize(scope: Scope, item: Item, use: "read" | "run"): Promise<void> {
  const { guards = [] } = scope.runtime.options;
  if (guards.length === 0 || item.space.name === "builtin") return;
  const subject = await subjectOf(scope, item);
  for (const guard of guards) await guard.check(subject, use);
}
