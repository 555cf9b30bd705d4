// The ways to write a date. Which part is which follows from where the digits stand, never from what they are.

/** As the cell spells them. A month may be a name. */
export interface DateParts {
  year: string;
  month: string;
  day?: string;
  /** The day and the month may be the other way round. */
  isEitherWay?: boolean;
  /** Without a day or a name, only the year shows that it is a date: 1999-05 is one, and 4711-05 a code. */
  isBare?: boolean;
  hour?: string;
  minute?: string;
  /** With its decimals. */
  second?: string;
  /** The letter of a.m. or p.m. */
  half?: string;
  /** Hours east of Greenwich, by the zone's name. */
  zone?: number;
  sign?: string;
  offsetHours?: string;
  offsetMinutes?: string;
}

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
const YEAR_AND_MONTH = /^(\d{4})[-/](\d\d)$/;
const MONTH_AND_YEAR = /^(\d\d)[-/](\d{4})$/;
/** With dots and a short year, only 01.02.20 is a date: 1.2.20 is a version. */
const YEAR_LAST = /^(?!(?:\d\.\d\d?|\d\d\.\d)\.\d\d$)(\d\d?)([-/]|\. ?)(\d\d?)\2(\d{4}|\d\d)$/;
const DAY_THEN_NAME =
  /^(\d\d?)(?:st|nd|rd|th|er|\.)?(?: de | of |[-/ ])?(\p{L}{3,12})\.?,?(?: de |[-/ ])?(\d{4}|\d\d)$/iu;
const NAME_THEN_DAY = /^(\p{L}{3,12})\.?[-/ ]?(\d\d?)(?:st|nd|rd|th)?(?: ?, ?|[-/ ])(\d{4}|\d\d)$/iu;
const NAME_AND_YEAR = /^(\p{L}{3,12})\.?,?[-/ ](\d{4})$/u;
const YEAR_THEN_NAME = /^(\d{4})[-/ ](\p{L}{3,12})\.?(?:[-/ ](\d\d?))?$/u;

/** Without a time, a date has at most eight. */
const TOO_MANY_DIGITS = /^(?:[^\d:T]*\d){9}[^:T]*$/;

function dayParts(text: string): DateParts | null {
  let parts;
  if ((parts = YEAR_FIRST.exec(text))) return { year: parts[1], month: parts[3], day: parts[4] };
  if ((parts = YEAR_LAST.exec(text)))
    return { year: parts[4], month: parts[3], day: parts[1], isEitherWay: true };
  if ((parts = YEAR_AND_MONTH.exec(text))) return { year: parts[1], month: parts[2], isBare: true };
  if ((parts = DAY_THEN_NAME.exec(text))) return { year: parts[3], month: parts[2], day: parts[1] };
  if ((parts = NAME_THEN_DAY.exec(text))) return { year: parts[3], month: parts[1], day: parts[2] };
  if ((parts = MONTH_AND_YEAR.exec(text))) return { year: parts[2], month: parts[1], isBare: true };
  if ((parts = NAME_AND_YEAR.exec(text))) return { year: parts[2], month: parts[1] };
  if ((parts = YEAR_THEN_NAME.exec(text))) return { year: parts[1], month: parts[2], day: parts[3] };
  return null;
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

export function dateParts(cell: string): DateParts | null {
  if (cell.length < 6 || !/\d\d/.test(cell) || TOO_MANY_DIGITS.test(cell)) return null;
  const text = /[^\d/.-]/.test(cell) ? tidyDate(cell) : cell;
  const time = text.includes(':') ? TIME.exec(text) : null;
  const day = dayParts(time ? text.slice(0, time.index) : text);
  if (!day || !time) return day;
  const [, hour, minute, second, half, zone = 'Z', sign, offsetHours, offsetMinutes] = time;
  return {
    ...day,
    hour,
    minute,
    second,
    half,
    zone: ZONES.get(zone.toUpperCase()),
    sign,
    offsetHours,
    offsetMinutes,
  };
}
