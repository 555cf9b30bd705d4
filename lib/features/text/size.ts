// How much text a table holds, which bounds the work on it.
import { memoByIdentity } from '@/lib/core/memo';
import type { CategoryColumn, Column, NumberColumn } from '@/lib/table/types';
import { scoreCount } from './model';
import { MOST_CHARACTERS } from './terms';

/** A fold's text models read about this many characters at most, which takes a second or two. */
const MOST_WORK = 6_000_000;
/** So many classes' machines cost as much as reading and weighing the texts. */
const CLASSES_A_READING = 8;

export function isText(column: Column): column is CategoryColumn & { type: 'text' } {
  return column.type === 'text';
}

/** The characters in each text: its stand-in wherever a column is measured or drawn. */
export const lengthsOf = memoByIdentity(({ name, codes, levels, missing }: CategoryColumn): NumberColumn => {
  const values = new Float64Array(codes).map((code) => levels[code]?.length ?? NaN);
  return { name, type: 'numeric', values, missing };
});

const meanCharacters = memoByIdentity(({ codes, levels }: CategoryColumn) => {
  const read = codes.reduce((total, code) => total + Math.min(MOST_CHARACTERS, levels[code]?.length ?? 0), 0);
  return read / codes.length;
});

/** The work on one row's texts, in characters. */
export function textWork(columns: readonly Column[], classCount: number): number {
  const characters = columns.filter(isText).reduce((total, column) => total + meanCharacters(column), 0);
  return characters * (1 + (scoreCount(classCount) - 1) / CLASSES_A_READING);
}

/** Infinite without text. */
export function mostTextRows(columns: readonly Column[], classCount: number): number {
  return MOST_WORK / textWork(columns, classCount);
}
