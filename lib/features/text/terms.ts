// A text as a bag of terms: its words, its pairs of words, and the character n-grams of each word.
//
// A term is a hash, whose lowest bit marks an n-gram. Model files hold these hashes, so they are a released format.
import { memoByIdentity } from '@/lib/core/memo';
import { wordsIn } from '@/lib/core/words';
import { TermIndex } from './term-index';

/** The rest of a longer text is not read. */
export const MOST_CHARACTERS = 4000;
/** A column's bags are kept up to this many numbers, which is 64 MB. */
const MOST_KEPT = 16_000_000;
/** A character of these scripts is a syllable or more, so their n-grams are shorter. */
const SYLLABIC = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
const GRAM = { usual: 4, syllabic: 2 };

/** Pairs of a term and its count. */
export type Bag = Int32Array;

/** FNV-1a, with the high bits folded into the low ones. */
function hashOf(text: string, from: number, to: number): number {
  let hash = 0x811c9dc5;
  for (let i = from; i < to; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash ^ (hash >>> 15);
}

/** The word's own term, then those of its n-grams. */
export function termsOfWord(word: string): number[] {
  const padded = ` ${word} `;
  const size = SYLLABIC.test(word) ? GRAM.syllabic : GRAM.usual;
  const terms = [hashOf(word, 0, word.length) & ~1];
  for (let from = 0; from + size <= padded.length; from++) terms.push(hashOf(padded, from, from + size) | 1);
  return terms;
}

function pairOf(first: number, second: number): number {
  const hash = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b);
  return (hash ^ (hash >>> 15)) & ~1;
}

const seen = new TermIndex();
const counts: number[] = [];

function count(term: number): void {
  const { size } = seen;
  const index = seen.add(term);
  counts[index] = index === size ? 1 : counts[index] + 1;
}

/** The bags of a column's texts, each made when it is first needed. Making them learns nothing, so all folds share them. */
export class Bags {
  /** The words met so far, by their terms. */
  readonly spellings = new Map<number, string>();
  private readonly words = new Map<string, number[]>();
  private readonly bags: (Bag | undefined)[];
  private kept = 0;

  constructor(private readonly texts: readonly string[]) {
    this.bags = new Array(texts.length + 1);
  }

  /** A missing cell is an empty text. */
  of(code: number): Bag {
    let bag = this.bags[code + 1];
    if (bag) return bag;
    bag = this.make(this.texts[code] ?? '');
    if ((this.kept += bag.length) <= MOST_KEPT) this.bags[code + 1] = bag;
    return bag;
  }

  private termsOf(word: string): number[] {
    let terms = this.words.get(word);
    if (!terms) {
      this.words.set(word, (terms = termsOfWord(word)));
      this.spellings.set(terms[0], word);
    }
    return terms;
  }

  private make(text: string): Bag {
    const words = wordsIn(text.slice(0, MOST_CHARACTERS));
    for (let i = 0, previous = 0; i < words.length; i++) {
      const terms = this.termsOf(words[i]);
      for (let j = 0; j < terms.length; j++) count(terms[j]);
      if (i > 0) count(pairOf(previous, terms[0]));
      previous = terms[0];
    }
    const bag = new Int32Array(2 * seen.size);
    for (let i = 0; i < seen.size; i++) {
      bag[2 * i] = seen.terms[i];
      bag[2 * i + 1] = counts[i];
    }
    seen.clear();
    return bag;
  }
}

export const bagsOf = memoByIdentity((texts: readonly string[]) => new Bags(texts));
