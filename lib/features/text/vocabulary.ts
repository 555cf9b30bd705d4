// TF-IDF (Salton and Buckley, 1988), with scikit-learn's smoothed IDF and sublinear counts.
import { memoByIdentity } from '@/lib/core/memo';
import { TermIndex } from './term-index';
import type { Bag } from './terms';

const FEWEST_TEXTS = 2;

export interface Vocabulary {
  /** Hashes, in order of first appearance. */
  readonly terms: Int32Array;
  readonly idfs: Float32Array;
}

/** Sparse rows, one after another: the number of each term, and its value. */
export interface Cells {
  readonly terms: Int32Array;
  readonly values: Float32Array;
}

export const indexOf = memoByIdentity((terms: Int32Array) => TermIndex.of(terms));

/** The `most` commonest terms, each with the number of texts that hold it, and the cells that they fill. */
export function fitVocabulary(bags: readonly Bag[], most: number) {
  const index = new TermIndex();
  const holders: number[] = [];
  for (const bag of bags) {
    for (let at = 0; at < bag.length; at += 2) {
      const term = index.add(bag[at]);
      if (term === holders.length) holders.push(1);
      else holders[term]++;
    }
  }
  const withHolders = new Int32Array(bags.length + 2);
  for (const count of holders) withHolders[count]++;
  let [fewest, room] = [bags.length + 1, most];
  while (fewest > FEWEST_TEXTS && room > 0) room -= withHolders[--fewest];
  // Of the terms that tie for the last places, the earliest are kept.
  let ties = withHolders[fewest] + Math.min(0, room);

  const size = most - Math.max(0, room);
  const [terms, idfs, texts] = [new Int32Array(size), new Float32Array(size), new Int32Array(size)];
  let cells = 0;
  for (let term = 0, kept = 0; term < holders.length; term++) {
    const count = holders[term];
    if (count < fewest || (count === fewest && ties-- <= 0)) continue;
    terms[kept] = index.terms[term];
    idfs[kept] = 1 + Math.log((1 + bags.length) / (1 + count));
    cells += texts[kept++] = count;
  }
  return { vocabulary: { terms, idfs }, texts, cells };
}

/** Writes a text's cells from `start` on, and gives their end. Its words and its n-grams each have half its weight. */
export function weigh(
  bag: Bag,
  index: TermIndex,
  idfs: Float32Array,
  { terms, values }: Cells,
  start: number,
): number {
  let end = start;
  let wordSquares = 0;
  let gramSquares = 0;
  for (let at = 0; at < bag.length; at += 2) {
    const term = index.find(bag[at]);
    if (term < 0) continue;
    const value = bag[at + 1] === 1 ? idfs[term] : idfs[term] * (1 + Math.log(bag[at + 1]));
    const isGram = bag[at] & 1;
    gramSquares += isGram * value * value;
    wordSquares += (1 - isGram) * value * value;
    terms[end] = term;
    values[end++] = value;
  }
  const scales = [1 / Math.sqrt(2 * wordSquares), 1 / Math.sqrt(2 * gramSquares)];
  for (let cell = start; cell < end; cell++) values[cell] *= scales[index.terms[terms[cell]] & 1];
  return end;
}
