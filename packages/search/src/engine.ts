import { listAll } from "./ranking/listing.js";
import { scoreLooseTexts } from "./ranking/loose-texts.js";
import { rank } from "./ranking/rank.js";
import { CacheFolder } from "./storage/cache-folder.js";
import { INDEX_SCHEMA } from "./storage/schema.js";
import { readAll, SqliteIndex } from "./storage/sqlite-index.js";
import { TermCounter } from "./text/term-counter.js";
import type { SearchEngine, SearchOptions } from "./types.js";

export function createSearchEngine({ cachePath, embedder }: SearchOptions): SearchEngine {
  const folder = new CacheFolder(cachePath);
  // The vocabulary pays while many files are indexed, and is only weight afterwards.
  let lastCounter: WeakRef<TermCounter> | undefined;
  const counter = (): TermCounter => {
    const current = lastCounter?.deref() ?? new TermCounter();
    lastCounter = new WeakRef(current);
    return current;
  };

  return {
    open: async (key) => new SqliteIndex(await folder.open(key, INDEX_SCHEMA), counter),

    async search(query) {
      const page = readAll([...query.indexes, ...query.within], (views) => {
        const within = [...new Set(query.within)].flatMap((index) =>
          views.filter((view) => view.index === index),
        );
        return query.text.trim() === "*" ? listAll(query, within) : rank(query, views, within);
      });
      return { ...page, ranking: "keyword", notices: [] };
    },

    score(query, texts) {
      if (texts.length === 0) return [];
      return readAll(query.indexes, (views) => {
        const indexed = views.map(({ snapshot }) => snapshot);
        return scoreLooseTexts(query, texts, indexed, counter());
      });
    },

    fillVectors: async () => ({ vectors: 0, computed: 0 }),

    async close() {
      await Promise.all([folder.close(), embedder?.close()]);
    },
  };
}
