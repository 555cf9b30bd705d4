export const DAY_MILLISECONDS = 86_400_000;

/** Days since 1970-01-01 under each order; NaN where that order gives no real date. */
export interface ParsedDate {
  dmy: number;
  mdy: number;
}

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const LONGEST_DATE = 60;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const TIME =
  /(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?(?: ?([ap])\.?m\.?)? ?(?:Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/;
const YEAR_AND_MONTH = /^((?:19|20)\d\d)[-/](\d\d)$/;
/** With dots and a short year, only 01.02.20 is a date: 1.2.20 is a version. */
const YEAR_LAST = /^(?!(?:\d\.\d\d?|\d\d\.\d)\.\d\d$)(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?([a-z]{3,9})\.?,?[-/ ]?(\d{4}|\d\d)$/i;
const NAME_THEN_DAY = /^([a-z]{3,9})\.?[-/ ](?:(\d\d?)(?:st|nd|rd|th)?,?[-/ ])?(\d{4})$/i;

export function monthNumber(name: string): number {
  const lower = name.toLowerCase();
  return MONTHS.findIndex((month) => month.startsWith(lower)) + 1;
}

/** Short years follow POSIX: 69 to 99 are in the 1900s. */
export function fullYear(year: string): number {
  return year.length > 2 ? +year : +year + (+year < 69 ? 2000 : 1900);
}

export function daysOf(year: number, month: number, day: number): number {
  if (year < 100 || month < 1 || month > 12 || day < 1) return NaN;
  const time = Date.UTC(year, month - 1, day);
  return day <= 28 || time < Date.UTC(year, month, 1) ? time / DAY_MILLISECONDS : NaN;
}

function parseDay(text: string): ParsedDate | null {
  const either = (days: number) => ({ dmy: days, mdy: days });
  let parts;
  if ((parts = YEAR_FIRST.exec(text))) return either(daysOf(+parts[1], +parts[3], +parts[4]));
  if ((parts = YEAR_LAST.exec(text))) {
    const year = fullYear(parts[4]);
    return { dmy: daysOf(year, +parts[3], +parts[1]), mdy: daysOf(year, +parts[1], +parts[3]) };
  }
  if ((parts = YEAR_AND_MONTH.exec(text))) return either(daysOf(+parts[1], +parts[2], 1));
  if ((parts = DAY_THEN_NAME.exec(text)))
    return either(daysOf(fullYear(parts[3]), monthNumber(parts[2]), +parts[1]));
  if ((parts = NAME_THEN_DAY.exec(text)))
    return either(daysOf(+parts[3], monthNumber(parts[1]), +(parts[2] ?? 1)));
  return null;
}

/** A time without an offset is taken as UTC, so that the machine's time zone changes nothing. */
function fractionOfDay(time: RegExpExecArray): number {
  const [, hour, minute, second = '0', half, sign, offsetHours = '0', offsetMinutes = '0'] = time;
  if (+hour > (half ? 12 : 24) || +minute > 59) return NaN;
  const hours = half ? (+hour % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : +hour;
  const offset = (sign === '-' ? -1 : 1) * (+offsetHours * 60 + +offsetMinutes);
  return ((hours * 60 + +minute - offset) * 60 + +second.replace(',', '.')) / 86_400;
}

export function parseDate(cell: string): ParsedDate | null {
  if (cell.length < 6 || cell.length > LONGEST_DATE) return null;
  const text = cell.replace(WEEKDAY, '').replace(/[\u00a0\u202f]/g, ' ');
  const time = text.includes(':') ? TIME.exec(text) : null;
  const day = parseDay(time ? text.slice(0, time.index) : text);
  if (!day) return null;
  const fraction = time ? fractionOfDay(time) : 0;
  const date = { dmy: day.dmy + fraction, mdy: day.mdy + fraction };
  return Number.isNaN(date.dmy) && Number.isNaN(date.mdy) ? null : date;
}

/** A workbook's or Parquet file's date as text, without a time at midnight. */
export function spellDate(date: Date): string {
  if (Number.isNaN(date.getTime())) return '';
  return date
    .toISOString()
    .replace(/(T00:00:00)?\.000Z$|Z$/, '')
    .replace('T', ' ');
}
