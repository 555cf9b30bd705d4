import { monthNumber } from './months';

export const DAY_MILLISECONDS = 86_400_000;

/** Days since 1970-01-01 under each order; NaN where that order gives no real date. */
export interface ParsedDate {
  dmy: number;
  mdy: number;
}

const LONGEST_DATE = 80;
const WEEKDAY = /^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |[\p{L}-]{2,13}\.?, (?=\d\d?\D))/iu;
/** Hours east of Greenwich. Short names that stand for several zones, such as IST, are left out. */
const ZONES = new Map(
  Object.entries({
    Z: 0,
    UTC: 0,
    GMT: 0,
    WET: 0,
    BST: 1,
    CET: 1,
    CEST: 2,
    EET: 2,
    EEST: 3,
    JST: 9,
    AEST: 10,
    AEDT: 11,
  }).concat(Object.entries({ EDT: -4, EST: -5, CDT: -5, CST: -6, MDT: -6, MST: -7, PDT: -7, PST: -8 })),
);
const TIME = new RegExp(
  String.raw`(?:T|,? (?:at |- )?|[:_](?=\d\d:\d\d:))(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?(?: ?([ap])\.? ?m\.?)? ?` +
    String.raw`(${[...ZONES.keys()].join('|')})? ?(?:([+-])(\d\d?):?(\d\d)?)?(?: UTC| \([^()]*\)|\[[\w/]+\])?$`,
  'i',
);
/** As C and Java print a date: Wed Jan 31 12:00:00 UTC 2024. */
const YEAR_AFTER_TIME = /^([a-z]{3} \d\d?)( \d\d:\d\d:\d\d.*) (\d{4})$/i;
const RUN_TOGETHER = /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)/;
const EAST_ASIAN = /^(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]/;
const YEAR_FIRST = /^(\d{4})([-/]|\. ?)(\d\d?)\2(\d\d?)\.?$/;
const YEAR_AND_MONTH = /^((?:19|20)\d\d)[-/](\d\d)$/;
const MONTH_AND_YEAR = /^(\d\d)[-/]((?:19|20)\d\d)$/;
/** With dots and a short year, only 01.02.20 is a date: 1.2.20 is a version. */
const YEAR_LAST = /^(?!(?:\d\.\d\d?|\d\d\.\d)\.\d\d$)(\d\d?)([-/]|\. ?)(\d\d?)\2(\d{4}|\d\d)$/;
const DAY_THEN_NAME =
  /^(\d\d?)(?:st|nd|rd|th|er|\.)?(?: de | of |[-/ ])?(\p{L}{3,12})\.?,?(?: de |[-/ ])?(\d{4}|\d\d)$/iu;
const NAME_THEN_DAY = /^(\p{L}{3,12})\.?[-/ ]?(\d\d?)(?:st|nd|rd|th)?(?: ?, ?|[-/ ])(\d{4}|\d\d)$/iu;
const NAME_AND_YEAR = /^(\p{L}{3,12})\.?,?[-/ ](\d{4})$/u;
const YEAR_THEN_NAME = /^(\d{4})[-/ ](\p{L}{3,12})\.?(?:[-/ ](\d\d?))?$/u;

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
    return either(daysOf(fullYear(parts[3]), monthNumber(parts[1]), +parts[2]));
  if ((parts = MONTH_AND_YEAR.exec(text))) return either(daysOf(+parts[2], +parts[1], 1));
  if ((parts = NAME_AND_YEAR.exec(text))) return either(daysOf(+parts[2], monthNumber(parts[1]), 1));
  if ((parts = YEAR_THEN_NAME.exec(text)))
    return either(daysOf(+parts[1], monthNumber(parts[2]), +(parts[3] ?? 1)));
  return null;
}

/** A time without an offset is taken as UTC, so that the machine's time zone changes nothing. */
function fractionOfDay(time: RegExpExecArray): number {
  const [, hour, minute, second = '0', half, zone = 'Z', sign, offsetHours = '0', offsetMinutes = '0'] = time;
  if (+hour > (half ? 12 : 24) || +minute > 59) return NaN;
  const hours = half ? (+hour % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : +hour;
  const offset = sign
    ? (sign === '-' ? -1 : 1) * (+offsetHours * 60 + +offsetMinutes)
    : 60 * (ZONES.get(zone.toUpperCase()) ?? 0);
  return ((hours * 60 + +minute - offset) * 60 + +second.replace(',', '.')) / 86_400;
}

/** One space between words, and the rarer forms rewritten as common ones. */
function tidyDate(cell: string): string {
  return cell
    .replace(/\s+/g, ' ')
    .replace(WEEKDAY, '')
    .replace(YEAR_AFTER_TIME, '$1 $3$2')
    .replace(RUN_TOGETHER, '$1-$2-$3 $4:$5:$6')
    .replace(EAST_ASIAN, '$1-$2-$3');
}

const ISO = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d:\d\dZ?)?$/;

/** The commonest form by far, so it is read without making a string. */
function isoDays(cell: string): number {
  const pair = (at: number) => 10 * cell.charCodeAt(at) + cell.charCodeAt(at + 1) - 11 * 48;
  const days = daysOf(100 * pair(0) + pair(2), pair(5), pair(8));
  if (cell.length === 10) return days;
  return pair(11) > 24 || pair(14) > 59 ? NaN : days + ((pair(11) * 60 + pair(14)) * 60 + pair(17)) / 86_400;
}

export function parseDate(cell: string): ParsedDate | null {
  if (cell.length < 6 || cell.length > LONGEST_DATE) return null;
  if (ISO.test(cell)) {
    const days = isoDays(cell);
    return Number.isNaN(days) ? null : { dmy: days, mdy: days };
  }
  if (!/\d\d/.test(cell)) return null;
  const text = /[^\d/.-]/.test(cell) ? tidyDate(cell) : cell;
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
