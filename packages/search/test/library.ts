import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import {
  createSearchEngine,
  type FileRecord,
  type IndexedItem,
  type Query,
  type SearchOptions,
} from "../src/index.js";

export type Items = Record<string, string | Partial<IndexedItem>>;

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "kiwi-search-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const pathOf = (id: string) => join("/", "notes", `${id}.md`);

/** Notes by id, each given as its body or as some of its fields. */
export const recordsOf = (items: Items): FileRecord[] =>
  Object.entries(items).map(([id, given]) => {
    const item: IndexedItem = {
      ...{ id, type: "note", path: pathOf(id), updatedAt: 1, body: "", fields: {}, facets: {} },
      ...{ aliases: [], tags: [], links: [] },
      ...(typeof given === "string" ? { body: given } : given),
    };
    return { type: item.type, path: item.path, stamp: "1", item };
  });

export const numbered = (count: number, item: (n: number) => Items[string]): Items =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`n${n}`, item(n)]));

/** An engine with one space that holds these items. */
export async function library(items: Items = {}, options: Partial<SearchOptions> = {}) {
  const cachePath = options.cachePath ?? temporaryFolder();
  const engine = createSearchEngine({ ...options, cachePath });
  onTestFinished(() => engine.close());
  const index = await engine.open("project");
  const put = (more: Items, into = index) => into.apply(recordsOf(more), () => true);
  await put(items);
  const search = (text: string, query: Partial<Query> = {}) =>
    engine.search({
      ...{ text, indexes: [index], within: [index], filter: { types: ["note"] } },
      ...{ limit: 10, offset: 0, ...query },
    });
  return {
    ...{ engine, index, cachePath, put, search },
    remove: (...ids: string[]) =>
      index.apply(
        ids.map((id) => ({ type: "note", path: pathOf(id) })),
        () => true,
      ),
    find: async (text: string, query?: Partial<Query>) =>
      (await search(text, query)).hits.map(({ entry }) => entry.id),
    fill: (signal = new AbortController().signal, progress = (_done: number) => {}) =>
      engine.fillVectors([index], { signal, progress }),
  };
}
