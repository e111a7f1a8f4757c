const NON_ASCII = /[^\0-\x7f]/;
// Latin, Greek and Cyrillic accents, and the vowel signs that Hebrew and Arabic usually omit.
// Marks in other scripts are part of the spelling, and stay.
const OPTIONAL_MARKS = /(?=\p{M})[\u0300-\u06ff]|[\ufe00-\ufe0f]|\u0640/gu;
const PLAIN_LETTERS: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ς: "σ",
};
const SPECIAL_LETTERS = new RegExp(`[${Object.keys(PLAIN_LETTERS).join("")}]`, "g");

export const isAscii = (text: string): boolean => !NON_ASCII.test(text);

/** The form in which ids, tags and other names are compared. Accents count. */
export function foldName(name: string): string {
  // A driver would end the name at a NUL, and so find another.
  const lower = name.toLowerCase().replaceAll("\0", "\ufffd");
  return isAscii(lower) ? lower : lower.normalize("NFC");
}

/** The form in which words are compared: no case, accents, ligatures or full-width letters. */
export function foldWord(word: string): string {
  if (isAscii(word)) return word.toLowerCase();
  return word
    .normalize("NFKD")
    .toLowerCase()
    .replace(OPTIONAL_MARKS, "")
    .replace(SPECIAL_LETTERS, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize("NFC");
}
