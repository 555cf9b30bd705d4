import { WORD, type Cells } from './cells';
import { daysOf } from './dates';
import { BARE_NUMBER } from './numbers';

/** A way to write a date as one number. */
export interface DateCount {
  description: string;
  toDays(value: number): number;
}

/** Each range is about 1954 to 2064 or narrower, and they do not overlap. */
const COUNTS: (DateCount & { from: number; to: number; name: RegExp })[] = [
  {
    description: 'spreadsheet day numbers',
    from: 20_000,
    to: 60_000,
    name: /\b(date|datum|dob)\b/,
    toDays: (days) => days - 25_569,
  },
  {
    description: 'year, month and day run together',
    from: 19_000_101,
    to: 21_001_231,
    name: /\b(date|datum|dob|day)\b/,
    toDays: (value) =>
      Number.isInteger(value)
        ? daysOf(Math.floor(value / 1e4), Math.floor(value / 100) % 100, value % 100)
        : NaN,
  },
  ...[
    { description: 'seconds since 1970', scale: 1 },
    { description: 'milliseconds since 1970', scale: 1e3 },
    { description: 'microseconds since 1970', scale: 1e6 },
    { description: 'nanoseconds since 1970', scale: 1e9 },
  ].map(({ description, scale }) => ({
    description,
    from: 3e8 * scale,
    to: 3e9 * scale,
    name:
      scale > 1
        ? /\b(date|datetime|timestamp|epoch|time|ts)\b| at$/
        : /\b(date|datetime|timestamp|epoch)\b| at$/,
    toDays: (value: number) => value / scale / 86_400,
  })),
];

/** A number with too many digits to be kept as one is among a column's words. */
export function longNumber(word: string): number | null {
  return word.length >= 6 && BARE_NUMBER.test(word) && Number(word) >= 1e14 ? Number(word) : null;
}

/** Numbers are dates only if all of them fit one count, and the column's name or the user says so. */
export function dateCountOf(name: string, cells: Cells, forced: boolean): DateCount | undefined {
  if (cells.numberCells === 0 && !cells.words.find(longNumber, 5)) return undefined;
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|[_.-]/g, ' ').toLowerCase();
  return COUNTS.find((count) => {
    const fits = (value: number | null) =>
      value === null || (value >= count.from && value <= count.to && !Number.isNaN(count.toDays(value)));
    return (
      (forced || count.name.test(words)) &&
      cells.values.every((value, row) => cells.styles[row] === WORD || fits(value)) &&
      cells.words.every((word) => fits(longNumber(word)))
    );
  });
}
