/** The share of their pairs of words that two texts must have in common. */
const LEAST_SHARE = 0.85;
/** A shorter text is the same as another by chance. */
const FEWEST_PAIRS = 5;
/** Texts that are alike nearly always share one of their few lowest hashes. */
const KEYS = 4;
/** Of the texts with one key, as when many come from one template, only the last are compared. */
const NEIGHBOURS = 8;

const FNV_START = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
/** Chinese and Japanese have no spaces, so from here on each character counts as a word. */
const FIRST_IDEOGRAPH = 0x2e80;

const isInWord = (code: number): boolean =>
  (code >= 97 && code <= 122) || (code >= 48 && code <= 57) || (code >= 0xc0 && code >> 8 !== 0x20);

/** A hash for each pair of neighbouring words, in order of size. Every item is read, so it makes no strings. */
function pairsOf(given: string): Int32Array {
  const text = given.toLowerCase().normalize();
  const pairs: number[] = [];
  let [previous, word] = [FNV_START, FNV_START];
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    if (isInWord(code)) {
      word = Math.imul(word ^ code, FNV_PRIME);
      if (code < FIRST_IDEOGRAPH) continue;
    }
    if (word === FNV_START) continue;
    if (previous !== FNV_START) pairs.push(Math.imul(previous ^ (word >>> 15), FNV_PRIME) ^ word);
    previous = word;
    word = FNV_START;
  }
  return new Int32Array(pairs).sort();
}

/** Whether Dice's coefficient reaches the least share. It gives up as soon as that cannot be. */
function areAlike(a: Int32Array, b: Int32Array): boolean {
  let spare = (a.length + b.length) * (1 - LEAST_SHARE);
  let [inA, inB] = [0, 0];
  while (inA < a.length && inB < b.length && spare >= 0) {
    const difference = (a[inA] as number) - (b[inB] as number);
    if (difference <= 0) inA++;
    if (difference >= 0) inB++;
    if (difference !== 0) spare--;
  }
  return spare >= a.length - inA + b.length - inB;
}

/** Finds near copies among many texts, without comparing each with every other. */
export class SimilarTexts<Owner> {
  readonly #byKey = new Map<number, { owner: Owner; pairs: Int32Array }[]>();

  /** Gives the owner of an earlier text that is nearly this one, or else remembers this one. */
  add(owner: Owner, text: string): Owner | undefined {
    const pairs = pairsOf(text);
    if (pairs.length < FEWEST_PAIRS) return undefined;
    const keys = new Set<number>();
    for (const pair of pairs) if (keys.add(pair).size === KEYS) break;
    // An exact copy is found however many texts share its other keys.
    keys.add(pairs.reduce((sum, pair) => (sum + pair) | 0));
    for (const key of keys) {
      const twin = this.#byKey.get(key)?.find((other) => areAlike(pairs, other.pairs));
      if (twin) return twin.owner;
    }
    const known = { owner, pairs };
    for (const key of keys) {
      const others = this.#byKey.get(key) ?? [];
      if (others.push(known) > NEIGHBOURS) others.shift();
      this.#byKey.set(key, others);
    }
    return undefined;
  }
}
