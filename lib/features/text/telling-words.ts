import type { Machine } from './solver';
import { termsOfWord } from './terms';
import { indexOf, type Vocabulary } from './vocabulary';

const WORDS_A_CLASS = 12;
/** A word of fewer texts says little, and could single out a person. */
const FEWEST_TEXTS = 3;

export interface TellingWord {
  readonly word: string;
  /** How far it pulls towards the class, as a share of the class's first word. */
  readonly weight: number;
}

/** A word pulls through its own term and its n-grams. The pull of a common word counts for more, as more texts feel it. */
export function wordPulls(
  { terms, idfs }: Vocabulary,
  texts: Int32Array,
  spellings: ReadonlyMap<number, string>,
): (machine: Machine, sign: number) => TellingWord[] {
  const index = indexOf(terms);
  const candidates: { word: string; reach: number; parts: number[] }[] = [];
  for (let term = 0; term < terms.length; term++) {
    const word = texts[term] >= FEWEST_TEXTS && !(terms[term] & 1) && spellings.get(terms[term]);
    if (!word) continue;
    const parts = termsOfWord(word).map((part) => index.find(part));
    candidates.push({ word, reach: Math.log(texts[term]), parts: parts.filter((part) => part >= 0) });
  }
  return ({ weights }, sign) => {
    const best: TellingWord[] = [];
    for (const { word, reach, parts } of candidates) {
      let weight = 0;
      for (const part of parts) weight += sign * reach * idfs[part] * weights[part];
      if (weight <= (best[WORDS_A_CLASS - 1]?.weight ?? 0)) continue;
      best.splice(best.findLastIndex((other) => other.weight >= weight) + 1, 0, { word, weight });
      best.splice(WORDS_A_CLASS);
    }
    return best.map(({ word, weight }) => ({ word, weight: Number((weight / best[0].weight).toFixed(3)) }));
  };
}
