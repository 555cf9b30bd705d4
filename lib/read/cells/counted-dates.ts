import { WORD, type Cells } from './cells';
import { daysOf } from './dates';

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
    { description: 'milliseconds since 1970', scale: 1000 },
  ].map(({ description, scale }) => ({
    description,
    from: 3e8 * scale,
    to: 3e9 * scale,
    name: /\b(date|datetime|timestamp|epoch)\b| at$/,
    toDays: (value: number) => value / scale / 86_400,
  })),
];

/** Numbers are dates only if all of them fit one count, and the column's name or the user says so. */
export function dateCountOf(name: string, cells: Cells, forced: boolean): DateCount | undefined {
  if (cells.numberCells === 0) return undefined;
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|[_.-]/g, ' ').toLowerCase();
  return COUNTS.find(
    (count) =>
      (forced || count.name.test(words)) &&
      cells.values.every(
        (value, row) =>
          cells.styles[row] === WORD ||
          (value >= count.from && value <= count.to && !Number.isNaN(count.toDays(value))),
      ),
  );
}
