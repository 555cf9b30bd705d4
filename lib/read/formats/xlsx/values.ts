// A cell's stored value as the text that a CSV file would hold. ECMA-376 part 1, sections 18.8.30 and 18.17.4.
import { DAY_MILLISECONDS, spellDate } from '../../cells/dates';
import { spellTime } from '../../cells/times';

/** What a number stands for, by its cell's format. */
export type Shown = 'number' | 'date' | 'time' | 'duration';

const DAY_OF_1970 = { 1900: 25_569, 1904: 24_107 };
const LAST_DAY = 2_958_465;

export type DateSystem = keyof typeof DAY_OF_1970;

/** The formats that a workbook does not spell out. From 27 they are those of East Asia and Thailand. */
export function shownByBuiltIn(id: number): Shown {
  const isIn = (...ranges: number[][]) => ranges.some(([from, to = from]) => id >= from && id <= to);
  if (isIn([46], [79])) return 'duration';
  if (isIn([18, 21], [32, 35], [45], [47], [75, 76], [78], [80])) return 'time';
  return isIn([14, 22], [27, 36], [50, 58], [71, 81]) ? 'date' : 'number';
}

export function shownByCode(code: string): Shown {
  const [first] = code.replace(/"[^"]*"|[\\_*]./g, '').split(';');
  if (/\[(h+|m+|s+)\]/i.test(first)) return 'duration';
  const letters = first.replace(/\[[^[\]]*\]|General|AM\/PM/gi, '');
  if (/[#?]/.test(letters)) return 'number';
  if (/[yd]/i.test(letters)) return 'date';
  return /[hs]/i.test(letters) ? 'time' : /m/i.test(letters) ? 'date' : 'number';
}

export function spellNumber(value: number, shown: Shown, system: DateSystem): string {
  if (shown === 'number' || !(Math.abs(value) <= LAST_DAY)) {
    const text = String(value);
    // A spreadsheet shows 15 digits, so 0.1 + 0.2 is the same class as 0.3.
    return text.length > 16 && !Number.isInteger(value) ? String(+value.toPrecision(15)) : text;
  }
  // A time's format may hide whole days of a duration, or a date.
  if (
    shown === 'duration' ||
    (shown === 'time' && value < 366) ||
    (value >= 0 && value < 1 && system === 1900)
  )
    return spellTime(value * DAY_MILLISECONDS);
  // Excel counts 29 February 1900, which never was.
  const days = value - DAY_OF_1970[system] + (system === 1900 && value > 0 && value < 60 ? 1 : 0);
  // Days in floating point miss the second by a little.
  return spellDate(new Date(Math.round((days * DAY_MILLISECONDS) / 10) * 10));
}

/** Characters that XML cannot hold are written as _x000D_. */
export function spellText(stored: string): string {
  const text = stored.includes('_x')
    ? stored.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    : stored;
  return /[\0\r]/.test(text) ? text.replaceAll('\0', '').replace(/\r\n?/g, '\n') : text;
}
