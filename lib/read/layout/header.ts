import { parseDate } from '../cells/dates';
import { isBlank, type Row } from '../grid';
import { isMissing, isNoNumber } from '../cells/missing';
import { isKnownUnit, parseNumber } from '../cells/numbers';

/** Enough columns to judge a row by, however wide the table. */
const JUDGED_COLUMNS = 200;

export function isValue(cell: string): boolean {
  return parseNumber(cell) !== null || parseDate(cell) !== null;
}

/** How one row compares with the columns below it. */
interface Contrast {
  /** Over columns of numbers or dates: its values, its words, and its marks of a missing cell. */
  values: string[];
  words: string[];
  marks: string[];
  /** Over other columns: its texts that occur again below, and those that do not. */
  recurring: string[];
  novel: string[];
  /** How many of the novel texts stand over a column of a few repeated levels. */
  novelLevels: number;
}

function judgedColumns(width: number): number[] {
  const half = JUDGED_COLUMNS / 2;
  const skipped = Math.max(0, width - JUDGED_COLUMNS);
  return Array.from({ length: width - skipped }, (_, index) => (index < half ? index : index + skipped));
}

function contrast(row: Row, below: Row[]): Contrast {
  const result: Contrast = { values: [], words: [], marks: [], recurring: [], novel: [], novelLevels: 0 };
  // Files that were joined end to end repeat their header.
  const others = below.filter((other) => row.some((cell, column) => cell !== other[column]));
  for (const column of judgedColumns(row.length)) {
    const cell = row[column].trim();
    if (!cell) continue;
    const cells = others.map((other) => other[column]?.trim() ?? '').filter((text) => !isNoNumber(text));
    const probe = cells.slice(0, 15);
    const numeric = probe.filter(isValue).length > probe.length / 2;
    if (isMissing(cell) || (numeric && isNoNumber(cell))) result.marks.push(cell);
    else if (isValue(cell) && (numeric || cells.length === 0)) result.values.push(cell);
    else if (cells.includes(cell)) result.recurring.push(cell);
    else if (numeric) result.words.push(cell);
    else {
      result.novel.push(cell);
      if (new Set(cells).size <= cells.length / 4) result.novelLevels++;
    }
  }
  return result;
}

/** Numbers that serve as names: 0, 1, 2 from pandas, years, or the wavelengths of a spectrum. */
function areNumberedNames({ values, novel, novelLevels }: Contrast): boolean {
  const numbers = values.map((value) => parseDate(value)?.dmy ?? parseNumber(value)?.value ?? NaN);
  const steps = numbers.slice(1).map((number, index) => number - numbers[index]);
  const ordered = steps.every((step) => step > 0) || steps.every((step) => step < 0);
  if (!ordered) return false;
  if (numbers.length >= 12 || (novelLevels > 0 && numbers.length >= 2 && numbers.every(Number.isInteger)))
    return true;
  const counting = numbers.length >= (novel.length > 0 ? 2 : 3) && steps.every((step) => step === 1);
  return counting && (values[0] === '0' || /^(19|20)\d\d$/.test(values[0]));
}

/** Whether the first row of a table holds names. It does unless it resembles the rows below. */
export function isHeader(row: Row, below: Row[]): boolean {
  const seen = contrast(row, below);
  const { values, words, recurring, novel, novelLevels } = seen;
  if (words.length > 0) return recurring.length === 0 || words.length + novelLevels >= values.length;
  if (values.length === 0) return recurring.length < novel.length || recurring.length <= novelLevels;
  return recurring.length === 0 && (novelLevels > values.length || areNumberedNames(seen));
}

/** Stricter than `isHeader`: good enough to pass over the rows above it. */
export function isSurelyHeader(row: Row, below: Row[]): boolean {
  const { values, words, recurring, novelLevels } = contrast(row, below);
  const unlikeData = words.length + novelLevels > 2 * values.length && recurring.length === 0;
  return unlikeData && !isUnitsRow(row, below);
}

/** Units over the columns of numbers and nothing over the others, or a rule drawn under the names. */
export function isUnitsRow(row: Row, below: Row[]): boolean {
  if (row.every((cell) => /^\s*(:?[-=]{3,}:?\s*)?$/.test(cell))) return true;
  const { values, words, marks, recurring, novel } = contrast(row, below);
  if (values.length > 0 || recurring.length > 0) return false;
  const isUnit = (cell: string) => /^[([].*[)\]]$|^(-|units?)$/i.test(cell) || isKnownUnit(cell);
  if (!novel.every(isUnit)) return false;
  if (words.length === 0) return marks.includes('-');
  return words.some(isUnit) || row.some(isBlank);
}

/** A second row of headings, such as the questions that survey tools put under the names. */
export function isSubheading(row: Row, below: Row[]): boolean {
  const { values, words, recurring } = contrast(row, below);
  return values.length === 0 && recurring.length === 0 && new Set(words).size >= 2;
}
