const SAMPLE_LENGTH = 1000;

const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/));

const ENGLISH = wordSet(`the of and to is are was were that this with for from on by it be not you
  your my how what which when can have has or at we they`);

// The commonest words of other languages in Latin letters, less those that English has too.
const FOREIGN = wordSet(`der das und ist nicht ein eine einen einer dem des von zu zum zur auf
  sich ich wie wer wird wurde wurden sind auch bei nach oder im aus welche welcher wann
  el la los las de del que en una uno por para con como se su sus es fue lo muy
  le les du une est et dans qui sur pas avec au aux ce cette sont je nous vous quel quelle
  il di che della delle nel sono gli da dos das em um uma ao foi qual
  het een niet op zijn voor hoe wat naar och att det som av inte og ikke til jeg
  nie na jest jak czy ze ve bir bu ile ne kim hangi yang dan untuk dengan ini itu tidak apa
  ja ei ovat oli az egy hogy nem si cu este fost`);

/** Whether a text is English, or at least not plainly another language: code and names pass. */
export function isEnglish(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH).normalize("NFC");
  const latin = sample.match(/\p{sc=Latin}/gu)?.length ?? 0;
  const letters = sample.match(/\p{L}/gu)?.length ?? 0;
  // One character of Chinese says as much as several letters.
  if (latin === 0 || 4 * (letters - latin) > latin) return false;

  const words = sample.toLowerCase().match(/\p{L}+/gu) ?? [];
  const english = words.filter((word) => ENGLISH.has(word)).length;
  const foreign = words.filter((word) => FOREIGN.has(word) || /[À-ɏḀ-ỿ]/.test(word)).length;
  return foreign <= english || foreign < words.length / 8;
}
