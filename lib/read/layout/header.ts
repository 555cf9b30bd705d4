import { parseDate } from '../cells/dates';
import { isBlank, type Row } from '../grid';
import { isMissing, isNoNumber } from '../cells/missing';
import { isKnownUnit, parseNumber } from '../cells/numbers';
import { parseTime } from '../cells/times';

/** Enough columns to judge a row by, however wide the table. */
const JUDGED_COLUMNS = 200;
const YEAR = /^(19|20)\d\d$/;
/** A row whose levels are all new is taken for headings if a row of data would be so less often than this. */
const UNLIKELY = 1e-3;

export function isValue(cell: string): boolean {
  return parseNumber(cell) !== null || parseDate(cell) !== null || parseTime(cell) !== null;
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
  /** How many of the recurring texts are all that their column holds, as with a box to tick. */
  onlyLevels: number;
  /** How many of the novel texts stand over a column of a few repeated levels. */
  novelLevels: number;
  /** The chance that a row of data has a new text in each of those columns. */
  chanceOfNovelty: number;
  /** The values that are years, dates or times over columns of other numbers. */
  periods: string[];
}

function judgedColumns(width: number): number[] {
  const half = JUDGED_COLUMNS / 2;
  const skipped = Math.max(0, width - JUDGED_COLUMNS);
  return Array.from({ length: width - skipped }, (_, index) => (index < half ? index : index + skipped));
}

function isPeriod(cell: string): boolean {
  return YEAR.test(cell) || (parseNumber(cell) === null && isValue(cell));
}

/** Good and Turing's estimate: the share of the cells whose text occurs once. */
function chanceOfNew(cells: string[]): number {
  const once = cells.filter((cell) => cells.indexOf(cell) === cells.lastIndexOf(cell));
  return (once.length + 1) / (cells.length + 1);
}

/** Dates or times as names, or years a few apart and in order. An amount may happen to be 2023, so one year is not enough. */
function arePeriodNames({ values, periods, words, novelLevels, recurring }: Contrast): boolean {
  if (periods.length === 0 || recurring.length > 0) return false;
  const years = values.filter((value) => YEAR.test(value)).map(Number);
  if (values.length > new Set([...periods, ...years.map(String)]).size) return false;
  if (years.length === 1) return words.length + novelLevels >= 2;
  const steps = years.slice(1).map((year, index) => year - years[index]);
  return steps.every((step) => Math.abs(step) <= 10 && step * steps[0] > 0);
}

function contrast(row: Row, below: Row[]): Contrast {
  const result: Contrast = {
    values: [],
    words: [],
    marks: [],
    recurring: [],
    novel: [],
    onlyLevels: 0,
    novelLevels: 0,
    chanceOfNovelty: 1,
    periods: [],
  };
  // Files that were joined end to end repeat their header.
  const others = below.filter((other) => row.some((cell, column) => cell !== other[column]));
  for (const column of judgedColumns(row.length)) {
    const cell = row[column].trim();
    if (!cell) continue;
    const cells = others.map((other) => other[column]?.trim() ?? '').filter((text) => !isNoNumber(text));
    const probe = cells.slice(0, 15);
    const numeric = probe.filter(isValue).length > probe.length / 2;
    if (isMissing(cell) || (numeric && isNoNumber(cell))) result.marks.push(cell);
    else if (isValue(cell) && (numeric || cells.length === 0)) {
      result.values.push(cell);
      if (isPeriod(cell) && probe.filter(isPeriod).length < probe.length / 2) result.periods.push(cell);
    } else if (cells.includes(cell)) {
      result.recurring.push(cell);
      if (cells.every((other) => other === cell)) result.onlyLevels++;
    } else if (numeric) result.words.push(cell);
    else {
      result.novel.push(cell);
      if (new Set(cells).size > cells.length / 4) continue;
      result.novelLevels++;
      result.chanceOfNovelty *= chanceOfNew(cells);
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
  return counting && (values[0] === '0' || YEAR.test(values[0]));
}

/** Whether the first row of a table holds names. It does unless it resembles the rows below. */
export function isHeader(row: Row, below: Row[]): boolean {
  const seen = contrast(row, below);
  const { values, words, recurring, novel, novelLevels } = seen;
  if (arePeriodNames(seen)) return true;
  if (words.length > 0) return recurring.length === 0 || words.length + novelLevels >= values.length;
  if (values.length === 0) return recurring.length < novel.length || recurring.length <= novelLevels;
  return recurring.length === 0 && (novelLevels > values.length || areNumberedNames(seen));
}

/** Whether a row has words where the rows below have values. */
export function isWordyHeader(row: Row, below: Row[]): boolean {
  const { values, words, recurring, novelLevels } = contrast(row, below);
  const unlikeData = words.length + novelLevels > 2 * values.length && recurring.length === 0;
  return unlikeData && !isUnitsRow(row, below);
}

/** Stricter than `isHeader`: good enough to pass over the rows above it. */
export function isSurelyHeader(row: Row, below: Row[]): boolean {
  return isWordyHeader(row, below) || arePeriodNames(contrast(row, below));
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
  const { values, words, recurring, onlyLevels, novelLevels, chanceOfNovelty } = contrast(row, below);
  if (values.length > 0 || recurring.length > onlyLevels) return false;
  if (recurring.length === 0 && new Set(words).size >= 2) return true;
  // A word over numbers is about as rare as a slip of the keyboard.
  const chance = chanceOfNovelty * (words.length > 0 ? 0.02 : 1);
  return words.length + novelLevels >= 2 && chance < UNLIKELY;
}
