// Columns that order the rows in time.
import { InputError } from '@/lib/core/errors';
import { extentOf } from '@/lib/table/select';
import { isNumberColumn, type Column, type Table } from '@/lib/table/types';
import { hasWord, wordSet } from './names';
import { distinctCount, knownCount, wholeRange } from './values';
import { quote } from '@/lib/core/wording';

const BIRTH_WORDS = wordSet('birth birthday birthdate born dob built');
const TIME_WORDS = wordSet('year yr date time timestamp datetime');
const RECORDED_WORDS = wordSet('created timestamp recorded order ordered booked transaction start opened');
const LATER_WORDS = wordSet('end ended closed last updated modified due to');
/** Years, and months and days written as 202401 and 20240131. */
const CALENDAR_RANGES = [1, 100, 10_000].map((scale) => [1800 * scale, 2101 * scale]);
/** Unix seconds and milliseconds, which amounts and account numbers also fit. */
const CLOCK_RANGES = [1, 1000].map((scale) => [1e8 * scale, 4e9 * scale]);
const GENERATION_YEARS = 30;

/** Labels of one length that start with the year, such as 2024-03 and 2024Q1, sort in time order as text. */
function arePeriods(levels: readonly string[]): boolean {
  return levels.every(
    (label) => /^(1[89]|2[01])\d\d[-/ QW]/.test(label) && label.length === levels[0].length,
  );
}

function isAscending(column: Column): boolean {
  return isNumberColumn(column) && column.values.every((value, row, values) => !(value < values[row - 1]));
}

function holdsTimes(column: Column): boolean {
  if (!isNumberColumn(column)) return arePeriods(column.levels);
  const range = wholeRange(column);
  if (!range) return column.type === 'date';
  const fits = ([low, high]: number[]) => range.low >= low && range.high <= high;
  return (
    CALENDAR_RANGES.some(fits) ||
    (CLOCK_RANGES.some(fits) && (hasWord(column, TIME_WORDS) || isAscending(column)))
  );
}

/** Whether it may tell an age, such as a birth date or a year of building, rather than when the row was recorded. */
export function mayTellAge(column: Column): boolean {
  if (!isNumberColumn(column) || isAscending(column)) return false;
  const { low, high } = extentOf(column.values);
  const years = column.type === 'date' ? (high - low) / 365 : high < 3000 ? high - low : 0;
  return years > GENERATION_YEARS || hasWord(column, BIRTH_WORDS);
}

/** The columns that could say when each row arose, likeliest first. A date that is often blank cannot. */
export function timeCandidates(columns: readonly Column[], rows: number): Column[] {
  const score = (column: Column) =>
    (column.type === 'date' ? 4 : 0) +
    (isAscending(column) ? 2 : 0) +
    (hasWord(column, RECORDED_WORDS) ? 1 : 0) -
    (hasWord(column, LATER_WORDS) ? 1 : 0) -
    (mayTellAge(column) ? 8 : 0) -
    (10 * column.missing) / rows;
  return columns
    .filter((column) => knownCount(column) >= 0.8 * rows && holdsTimes(column) && distinctCount(column) > 2)
    .map((column) => ({ column, score: score(column) }))
    .sort((a, b) => b.score - a.score)
    .map(({ column }) => column);
}

/** The times of a column that the user did not choose. A row without one is kept: it counts as earliest, so is never tested. */
export function filledTimes(column: Column, table: Table): Float64Array {
  const times = timesOf(column, table);
  if (column.missing === 0) return times;
  const { low } = extentOf(times);
  return times.map((time) => (Number.isNaN(time) ? low : time));
}

/** A number for each row that grows with time; NaN where the cell is blank. */
export function timesOf(column: Column, table: Table): Float64Array {
  if (isNumberColumn(column)) return column.values;
  const { codes, levels } = column;
  if (column.type === 'ordinal') return Float64Array.from(codes, (code) => (code < 0 ? NaN : code));
  if (arePeriods(levels)) {
    const place = new Map(levels.toSorted().map((label, index) => [label, index]));
    return Float64Array.from(codes, (code) => place.get(levels[code]) ?? NaN);
  }
  const ambiguous = table.notices.some(
    ({ options, columns }) => options?.includes('dateOrder') && columns?.includes(column.name),
  );
  const fix = ambiguous
    ? 'Say whether the day or the month comes first.'
    : 'Choose a column of dates or numbers, or set its type to date, or to ordinal with its levels in order.';
  throw new InputError(
    'unordered-time',
    `The time column ${quote(column.name)} holds labels such as ${quote(levels[0])}, whose order is not known. ${fix}`,
    [ambiguous ? 'dateOrder' : 'types'],
  );
}
