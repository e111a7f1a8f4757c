import type { Config } from "../config.js";

/** Each page of a list, from `cursor` on. A cursor that comes round again ends it. */
export async function* pagesOf(
  ask: (params: Config) => Promise<Config>,
  cursor?: unknown,
): AsyncGenerator<Config> {
  const seen = new Set<unknown>();
  let next = cursor;
  do {
    seen.add(next);
    const page = await ask(next ? { cursor: next } : {});
    yield page;
    next = page.nextCursor;
  } while (next && !seen.has(next));
}
