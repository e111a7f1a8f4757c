import { withIndexes } from "../catalog/fresh.js";
import type { Reply } from "../contract/item.js";
import type { Scope } from "../scope.js";
import { noteProblems } from "../searching/local.js";

export function indexAll(scope: Scope): Promise<Reply> {
  const { runtime, job } = scope;
  const types = runtime.handlers.all.map(({ type }) => type);
  return withIndexes(scope, types, async (indexed) => {
    noteProblems(scope, indexed, types);
    const own = indexed.filter(({ space }) => space.name !== "builtin");
    const items = own.reduce((sum, { index }) => sum + index.count({ types, unlisted: true }), 0);
    if (!runtime.options.embedder) return { status: "indexed", items };
    const vectors = await runtime.engine.fillVectors(
      indexed.map(({ index }) => index),
      {
        signal: job.signal,
        progress: (done, total) => job.report({ message: "Embedding", done, total }),
      },
    );
    return { status: "indexed", items, ...vectors };
  });
}
