import { listAll } from "./ranking/listing.js";
import { scoreLooseTexts } from "./ranking/loose-texts.js";
import { rank } from "./ranking/rank.js";
import { CacheFolder } from "./storage/cache-folder.js";
import { INDEX_SCHEMA } from "./storage/schema.js";
import { readAll, SqliteIndex } from "./storage/sqlite-index.js";
import { TermCounter } from "./text/term-counter.js";
import type { Embedder, SearchEngine, SearchOptions } from "./types.js";
import type { MeaningSearch } from "./vectors/meaning.js";

const VOCABULARY_MS = 2000;

export function createSearchEngine({ cachePath, embedder }: SearchOptions): SearchEngine {
  const folder = new CacheFolder(cachePath);
  // A counter's vocabulary pays while many files are indexed, and is only weight afterwards.
  let kept: { counter: TermCounter; timer: NodeJS.Timeout } | undefined;
  const forget = (): void => {
    kept = undefined;
  };
  const counter = (): TermCounter => {
    kept ??= { counter: new TermCounter(), timer: setTimeout(forget, VOCABULARY_MS).unref() };
    kept.timer.refresh();
    return kept.counter;
  };
  let meaningSearch: Promise<MeaningSearch> | undefined;
  const byMeaning = (embedder: Embedder): Promise<MeaningSearch> => {
    meaningSearch ??= import("./vectors/meaning.js").then(
      ({ MeaningSearch }) => new MeaningSearch(folder, embedder),
    );
    return meaningSearch;
  };

  return {
    open: async (key) => new SqliteIndex(await folder.open(key, INDEX_SCHEMA), counter),

    async search(query) {
      const isListing = query.text.trim() === "*";
      const indexes = [...query.indexes, ...query.within] as SqliteIndex[];
      const { meaning, notices = [] } =
        (embedder && !isListing && (await (await byMeaning(embedder)).of(query.text, indexes))) ||
        {};
      const page = readAll(indexes, (views) => {
        const within = [...new Set(query.within)].flatMap((index) =>
          views.filter((view) => view.index === index),
        );
        return isListing ? listAll(query, within) : rank(query, views, within, meaning);
      });
      return { ...page, ranking: meaning ? "hybrid" : "keyword", notices };
    },

    score(query, texts) {
      if (texts.length === 0) return [];
      return readAll(query.indexes, (views) => {
        const indexed = views.map(({ snapshot }) => snapshot);
        return scoreLooseTexts(query, texts, indexed, counter());
      });
    },

    async fillVectors(indexes, options) {
      if (!embedder) return { vectors: 0, computed: 0 };
      return (await byMeaning(embedder)).fill(indexes as SqliteIndex[], options);
    },

    async close() {
      (await meaningSearch)?.close();
      await embedder?.close();
      await folder.close();
    },
  };
}
