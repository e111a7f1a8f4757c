import type { RegistryQuery } from "@kiwi/core/plugin";
import { cueOf, listsAll, type QueryTerm, queryTerms } from "../terms.js";
import type { Catalogue } from "./catalogue.js";
import type { Manifest } from "./manifest.js";

const EXCERPT_CHARS = 2000;
const MOST_WINDOWS = 8;

// UTF-8 bytes sort as code points do, which JavaScript's own strings do not.
const compareText = (a: string, b: string): number =>
  /[\ud800-\udfff]/.test(a + b)
    ? Buffer.compare(Buffer.from(a), Buffer.from(b))
    : Number(a > b) - Number(a < b);

export const byName = (a: Manifest, b: Manifest): number =>
  compareText(a.id, b.id) || compareText(a.type, b.type);

function passes(manifest: Manifest, { category, tags = [], facets = {} }: RegistryQuery): boolean {
  const within = (parent: string): boolean =>
    `${manifest.category ?? ""}/`.toLowerCase().startsWith(`${parent}/`.toLowerCase());
  return (
    (!category || within(category)) &&
    tags.every((tag) => manifest.tags.some((own) => own.toLowerCase() === tag.toLowerCase())) &&
    Object.entries(facets).every(([key, value]) =>
      manifest.facets[key]?.includes(value.toLowerCase()),
    )
  );
}

/** Rare terms count for more, and so does holding more of them. */
function score(catalogues: Catalogue[], query: RegistryQuery): Map<Manifest, number> {
  const terms = queryTerms(query.text);
  const total = catalogues.reduce((sum, { size }) => sum + size, 0);
  const found = new Map<Manifest, { sum: number; held: number }>();
  for (const term of terms) {
    const holders = catalogues.flatMap((catalogue) => [...catalogue.holding(term)]);
    const rarity = Math.log(1 + total / holders.length);
    for (const [manifest, weight] of holders) {
      const { sum, held } = found.get(manifest) ?? { sum: 0, held: 0 };
      found.set(manifest, { sum: sum + weight * rarity, held: held + 1 });
    }
  }
  const scores = new Map<Manifest, number>();
  for (const [manifest, { sum, held }] of found) {
    if (!query.matchAll || held === terms.length) scores.set(manifest, sum * held);
  }
  for (const catalogue of catalogues) {
    const exact = catalogue.get(query.text.trim());
    if (exact) scores.set(exact, Number.MAX_VALUE);
  }
  return scores;
}

export function searchCatalogues(catalogues: Catalogue[], query: RegistryQuery): Manifest[] {
  const scores = listsAll(query.text) ? undefined : score(catalogues, query);
  const best = (a: Manifest, b: Manifest): number =>
    query.recent
      ? compareText(b.publishedAt, a.publishedAt)
      : (scores?.get(b) ?? 0) - (scores?.get(a) ?? 0);
  return (scores ? [...scores.keys()] : catalogues.flatMap((catalogue) => catalogue.all()))
    .filter((manifest) => passes(manifest, query))
    .sort((a, b) => best(a, b) || byName(a, b))
    .slice(query.offset, query.offset + query.limit);
}

/** The text around each term's first place, since Kiwi scores a hit by what it is shown. */
export function excerpt(text: string, terms: QueryTerm[]): string {
  if (text.length <= EXCERPT_CHARS) return text;
  // Letter for letter, so that places in the folded text are places in the text.
  const folded = text
    .replace(/[\u00c0-\u04ff\u1e00-\u1fff]/g, (letter) => letter.normalize("NFD").charAt(0))
    .toLowerCase();
  const places = terms
    .map((term) => folded.indexOf(cueOf(term)))
    .filter((place) => place >= 0)
    .slice(0, MOST_WINDOWS)
    .sort((a, b) => a - b);
  const width = Math.floor(EXCERPT_CHARS / Math.max(places.length, 1)) - 1;
  let end = 0;
  let shown = "";
  for (const place of places.length > 0 ? places : [0]) {
    const start = Math.max(end, place - Math.floor(width / 2));
    shown += (start > end && shown ? "\n" : "") + text.slice(start, start + width);
    end = start + width;
  }
  return shown;
}
