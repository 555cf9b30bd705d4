import type { NumberColumn } from '@/lib/table/types';
import { WORD, type Cells } from './cells';
import type { Findings } from './findings';
import { isNoAnswer, isNoNumber } from './missing';
import { countOf, quoteSome } from '@/lib/core/wording';

/** Some of a column's words, and how many cells hold them. */
export interface WordTally {
  words: string[];
  cells: number;
}

/** A column's words, read as numbers or as dates. */
export interface ParsedWords<T> {
  parsed: (T | null)[];
  parsedCells: number;
  /** Marks of a missing cell, other than a blank. */
  marks: WordTally;
  strays: WordTally;
}

export function tally(into: WordTally, word: string, cells: number): void {
  into.words.push(word);
  into.cells += cells;
}

/** Gives up, with null, once more than `mostStrays` cells are neither values nor missing. */
export function parseWords<T>(
  cells: Cells,
  parse: (word: string) => T | null,
  mostStrays: number,
): ParsedWords<T> | null {
  const result: ParsedWords<T> = {
    parsed: [],
    parsedCells: 0,
    marks: { words: [], cells: 0 },
    strays: { words: [], cells: 0 },
  };
  for (const [code, word] of cells.words.entries()) {
    const value = parse(word);
    result.parsed.push(value);
    if (value !== null) result.parsedCells += cells.wordCounts[code];
    else if (word !== '')
      tally(
        isNoNumber(word) || isNoAnswer(word) ? result.marks : result.strays,
        word,
        cells.wordCounts[code],
      );
    if (result.strays.cells > mostStrays) return null;
    // Too many different words for any rule to call them strays.
    if (result.strays.words.length > 3 && result.strays.cells > mostStrays / 5 + 3) return null;
  }
  return result;
}

export function reportGaps(name: string, { marks, strays }: ParsedWords<unknown>, findings: Findings): void {
  const describe = ({ words, cells }: WordTally) => `${countOf(cells, 'cell')} (${quoteSome(words)})`;
  if (marks.cells > 0) findings.add('missing-marks', name, describe(marks));
  if (strays.cells > 0) findings.add('stray-words', name, describe(strays));
}

/** Writes each word's value into the gaps that words left in `values`. */
export function fillWords(
  name: string,
  type: NumberColumn['type'],
  cells: Cells,
  values: Float64Array,
  wordValues: number[],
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
