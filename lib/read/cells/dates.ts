import { dateParts, type DateParts } from './date-parts';
import { monthNumber } from './months';
import { byShape, type Cell, type Reader } from './shapes';

export const DAY_MILLISECONDS = 86_400_000;

/** Days since 1970-01-01 under each order; NaN where that order gives no real date. */
export interface ParsedDate {
  dmy: number;
  mdy: number;
}

const LONGEST_DATE = 80;
const DAYS_BEFORE_MONTH = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];

/** Short years follow POSIX: 69 to 99 are in the 1900s. */
export function fullYear(year: number, digits: number): number {
  return digits > 2 ? year : year + (year < 69 ? 2000 : 1900);
}

const leapYearsUpTo = (year: number) => (year >> 2) - ((year / 100) | 0) + ((year / 400) | 0);
const LEAP_YEARS_BEFORE_1970 = leapYearsUpTo(1969);

/** Date.UTC takes longer than all the rest of reading a date. */
function firstDayOf(year: number, month: number): number {
  const leapDays = leapYearsUpTo(month > 2 ? year : year - 1) - LEAP_YEARS_BEFORE_1970;
  return 365 * (year - 1970) + leapDays + DAYS_BEFORE_MONTH[month - 1];
}

export function daysOf(year: number, month: number, day: number): number {
  if (year < 100 || month < 1 || month > 12 || day < 1) return NaN;
  const days = firstDayOf(year, month) + day - 1;
  return day <= 28 || days < firstDayOf(year, month + 1) ? days : NaN;
}

type Figure = 'year' | 'month' | 'day' | 'hour' | 'minute' | 'second' | 'offsetHours' | 'offsetMinutes';

/** Where each figure stands. The grammar reads the cell with each digit replaced by its place: the tens, then the units. */
function placesIn(cell: string): (figure: Figure) => { start: number; end: number } {
  const [tens, units] = [10, 1].map(
    (step) => dateParts(cell.replace(/\d/g, (_, at) => String(Math.floor(at / step) % 10))) as DateParts,
  );
  return (figure) => {
    const start = Number(`${tens[figure]?.[0]}${units[figure]?.[0]}`) || 0;
    return { start, end: start + (tens[figure]?.length ?? 0) };
  };
}

/** A time without an offset is taken as UTC, so that the machine's time zone changes nothing. */
function timeReader(parts: DateParts, placeOf: ReturnType<typeof placesIn>): (cell: Cell) => number {
  if (!parts.hour) return () => 0;
  const [hour, minute, second] = [placeOf('hour'), placeOf('minute'), placeOf('second')];
  const [offsetHours, offsetMinutes] = [placeOf('offsetHours'), placeOf('offsetMinutes')];
  const secondSteps = Number(`1e${Math.max(0, second.end - second.start - 3)}`);
  const halfStart = parts.half ? (parts.half.toLowerCase() === 'p' ? 12 : 0) : null;
  const sign = parts.sign ? (parts.sign === '-' ? -1 : 1) : 0;
  const zone = 60 * (parts.zone ?? 0);
  return (cell) => {
    const hours = cell.digits(hour.start, hour.end);
    const minutes = cell.digits(minute.start, minute.end);
    if (hours > (halfStart === null ? 24 : 12) || minutes > 59) return NaN;
    const offset = sign
      ? sign *
        (60 * cell.digits(offsetHours.start, offsetHours.end) +
          cell.digits(offsetMinutes.start, offsetMinutes.end))
      : zone;
    const clock = 60 * (halfStart === null ? hours : (hours % 12) + halfStart) + minutes;
    return (60 * (clock - offset) + cell.digits(second.start, second.end) / secondSteps) / 86_400;
  };
}

function readerOf(example: string): Reader<ParsedDate> | null {
  const parts = dateParts(example);
  if (!parts) return null;
  const { isEitherWay, isBare } = parts;
  const placeOf = placesIn(example);
  const [year, month, day] = [placeOf('year'), placeOf('month'), placeOf('day')];
  const named = /\d/.test(parts.month) ? null : monthNumber(parts.month);
  const readTime = timeReader(parts, placeOf);
  return (cell) => {
    const y = fullYear(cell.digits(year.start, year.end), year.end - year.start);
    if (isBare && (y < 1900 || y >= 2100)) return null;
    const m = named ?? cell.digits(month.start, month.end);
    const d = day.end > 0 ? cell.digits(day.start, day.end) : 1;
    const time = readTime(cell);
    const dmy = daysOf(y, m, d) + time;
    const mdy = isEitherWay ? daysOf(y, d, m) + time : dmy;
    return Number.isNaN(dmy) && Number.isNaN(mdy) ? null : { dmy, mdy };
  };
}

export const parseDate = byShape(LONGEST_DATE, readerOf);

/** A workbook's or Parquet file's date as text, without a time at midnight. */
export function spellDate(date: Date): string {
  if (Number.isNaN(date.getTime())) return '';
  return date
    .toISOString()
    .replace(/(T00:00:00)?\.000Z$|Z$/, '')
    .replace('T', ' ');
}
