import type { NumberColumn } from '@/lib/table/types';
import { WORD, type Cells } from './cells';
import type { Findings } from './findings';
import { isNoAnswer, isNoNumber } from './missing';
import { countOf, quoteSome } from '@/lib/core/wording';

/** With no more different strays than this, they may be notes among values. */
export const FEW_STRAYS = 3;

/** Some of a column's words, and how many cells hold them. */
export interface WordTally {
  words: Set<string>;
  cells: number;
}

/** How a column's words fared when they were read as numbers, dates or times. */
export interface ParsedWords {
  parsedCells: number;
  /** Marks of a missing cell, other than a blank. */
  marks: WordTally;
  strays: WordTally;
}

export function tally(into: WordTally, word: string, cells: number): void {
  into.words.add(word);
  into.cells += cells;
}

/**
 * `take` keeps what it can read of a word, and says whether it could. Gives up, with null, once more than `mostStrays`
 * cells are neither values nor missing.
 */
export function parseWords(
  { words }: Cells,
  take: (code: number) => boolean,
  mostStrays: number,
): ParsedWords | null {
  const marks: WordTally = { words: new Set(), cells: 0 };
  const strays: WordTally = { words: new Set(), cells: 0 };
  // Most columns with many strays are given up, so only the first few are told apart at once.
  const laterStrays: number[] = [];
  let parsedCells = 0;
  for (let code = 0; code < words.length; code++) {
    const cells = words.cellsAt(code);
    if (take(code)) {
      parsedCells += cells;
      continue;
    }
    const word = words.at(code);
    if (word === '') continue;
    if (isNoNumber(word) || isNoAnswer(word)) tally(marks, word, cells);
    else {
      if (strays.words.size > FEW_STRAYS) laterStrays.push(code);
      else strays.words.add(word);
      strays.cells += cells;
      // Past a fifth of that, they are too many different words for any rule to call them strays.
      if (strays.cells > mostStrays || (strays.words.size > FEW_STRAYS && strays.cells > mostStrays / 5 + 3))
        return null;
    }
  }
  for (const code of laterStrays) strays.words.add(words.at(code));
  return { parsedCells, marks, strays };
}

export function reportGaps(name: string, { marks, strays }: ParsedWords, findings: Findings): void {
  const describe = ({ words, cells }: WordTally) => `${countOf(cells, 'cell')} (${quoteSome([...words])})`;
  if (marks.cells > 0) findings.add('missing-marks', name, describe(marks));
  if (strays.cells > 0) findings.add('stray-words', name, describe(strays));
}

/** Writes each word's value into the gaps that words left in `values`. */
export function fillWords(
  name: string,
  type: NumberColumn['type'],
  cells: Cells,
  values: Float64Array,
  wordValues: ArrayLike<number>,
): NumberColumn {
  const { styles, wordCodes, wordCells } = cells;
  let missing = 0;
  for (let row = 0, word = 0; word < wordCells; row++) {
    if (styles[row] !== WORD) continue;
    const value = wordValues[wordCodes[word++]];
    values[row] = Number.isFinite(value) ? value : NaN;
    if (!Number.isFinite(value)) missing++;
  }
  return { name, type, values, missing };
}
