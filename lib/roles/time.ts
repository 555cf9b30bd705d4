// Columns that order the rows in time.
import { InputError } from '@/lib/core/errors';
import { isNumberColumn, type Column, type Table } from '@/lib/table/types';
import { hasWord, wordSet } from './names';
import { distinctCount, knownCount, wholeRange } from './values';
import { quote } from '@/lib/core/wording';

const BIRTH_WORDS = wordSet('birth birthday birthdate born dob built');
const TIME_WORDS = wordSet('year yr date time timestamp datetime');
const RECORDED_WORDS = wordSet('created timestamp recorded order ordered booked transaction start opened');
const LATER_WORDS = wordSet('end ended closed last updated modified due to');
/** Years, dates written as 20240131, and Unix seconds and milliseconds. */
const TIME_RANGES = [
  [1800, 2200],
  [18_000_000, 22_000_000],
  [1e8, 4e9],
  [1e11, 4e12],
];

function holdsTimes(column: Column): boolean {
  if (column.type === 'date') return true;
  const range = hasWord(column, TIME_WORDS) && wholeRange(column);
  return !!range && TIME_RANGES.some(([low, high]) => range.low >= low && range.high <= high);
}

function isAscending(column: Column): boolean {
  return isNumberColumn(column) && column.values.every((value, row, values) => !(value < values[row - 1]));
}

/** The columns that could say when each row arose, likeliest first. A date that is often blank cannot. */
export function timeCandidates(columns: readonly Column[], rows: number): Column[] {
  const score = (column: Column) =>
    (column.type === 'date' ? 4 : 0) +
    (isAscending(column) ? 2 : 0) +
    (hasWord(column, RECORDED_WORDS) ? 1 : 0) -
    (hasWord(column, LATER_WORDS) ? 1 : 0) -
    (10 * column.missing) / rows;
  return columns
    .filter((column) => holdsTimes(column) && !hasWord(column, BIRTH_WORDS))
    .filter((column) => knownCount(column) >= 0.8 * rows && distinctCount(column) > 2)
    .map((column) => ({ column, score: score(column) }))
    .sort((a, b) => b.score - a.score)
    .map(({ column }) => column);
}

/** A number for each row that grows with time; NaN where the cell is blank. */
export function timesOf(column: Column, table: Table): Float64Array {
  if (isNumberColumn(column)) return column.values;
  const { codes, levels } = column;
  if (column.type === 'ordinal') return Float64Array.from(codes, (code) => (code < 0 ? NaN : code));
  // Labels of one length that start with the year, such as 2024-03 and 2024Q1, sort in time order as text.
  if (levels.every((label) => /^(1[89]|2[01])\d\d[-/ QW]/.test(label) && label.length === levels[0].length)) {
    const place = new Map(levels.toSorted().map((label, index) => [label, index]));
    return Float64Array.from(codes, (code) => place.get(levels[code]) ?? NaN);
  }
  const ambiguous = table.notices.some(
    ({ code, columns }) => code === 'ambiguous-dates' && columns?.includes(column.name),
  );
  const fix = ambiguous
    ? 'Say whether the day or the month comes first (--date-order dmy or mdy).'
    : 'Choose a column of dates or numbers, or set its type to date, or to ordinal with its levels in order.';
  throw new InputError(
    'unordered-time',
    `The time column ${quote(column.name)} holds labels such as ${quote(levels[0])}, whose order is not known. ${fix}`,
  );
}
