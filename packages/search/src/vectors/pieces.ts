/** About what a small model reads at once, and still sums up well in one vector. */
const PIECE_LENGTH = 1000;
const MAX_LEAD_LENGTH = 500;
/** Beyond this many pieces a text is sampled, so that one huge note cannot hold up the rest. */
const MAX_PIECES = 12;
const SEARCH_FOR_BREAK = 150;

/** The texts to embed for one unit: pieces of its body of about equal length, each after `lead`. */
export function piecesOf(lead: string, body: string): string[] {
  const opening = lead.slice(0, MAX_LEAD_LENGTH);
  const count = Math.max(1, Math.ceil(body.length / PIECE_LENGTH));
  const taken = Math.min(count, MAX_PIECES);
  const edge = (piece: number): number =>
    piece === 0 || piece === count
      ? (body.length * piece) / count
      : breakNear(body, Math.floor((body.length * piece) / count));
  return Array.from({ length: taken }, (_, at) => {
    const piece = Math.floor((at * count) / taken);
    return `${opening}\n${body.slice(edge(piece), edge(piece + 1)).trim()}`.trim();
  });
}

/** The end of a sentence near `at`, or else of a word. */
function breakNear(text: string, at: number): number {
  const from = at - SEARCH_FOR_BREAK / 2;
  const nearby = text.slice(from, from + SEARCH_FOR_BREAK);
  const sentence = nearby.search(/[.!?]\s|[。！？\n]/);
  if (sentence >= 0) return from + sentence + 1;
  const space = nearby.indexOf(" ", SEARCH_FOR_BREAK / 2);
  return space >= 0 ? from + space : at;
}
