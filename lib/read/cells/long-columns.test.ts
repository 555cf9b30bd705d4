// Columns long enough for their words to be listed without looking for repeats, and cells that share a shape.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toCsv } from '@/lib/table/write-csv';
import { readTable } from '..';
import { bytesSource } from '../source';
import { parseDate } from './dates';
import { parseNumber } from './numbers';

const ROWS = 17_500;

async function readColumn(cellAt) {
  const rows = Array.from({ length: ROWS }, (_, row) => [cellAt(row), 'ab'[row % 2]]);
  const table = await readTable(bytesSource('long.csv', Buffer.from(toCsv([['x', 'y'], ...rows]))));
  return { ...table.columns[0], notices: table.notices.map(({ message }) => message) };
}

test('late repeats and gaps among identifiers are found', async () => {
  const late = { 17_000: 'Ж-16900', 17_100: '', 17_200: 'Ж-3', 17_300: '' };
  const { codes, levels, missing } = await readColumn((row) => late[row] ?? `Ж-${row}`);
  expect([levels.length, missing]).toEqual([ROWS - 4, 2]);
  expect([codes[17_000], codes[17_100], codes[17_200]]).toEqual([16_900, -1, 3]);
  expect(levels[codes[ROWS - 1]]).toBe(`Ж-${ROWS - 1}`);
});

test('the last amount settles the mark of all, and a late stray is named once', async () => {
  const late = { 17_000: 'ask', 17_001: 'ask', [ROWS - 1]: '1.234,50 €' };
  const { values, notices } = await readColumn((row) => late[row] ?? `${(1 + row / 1000).toFixed(3)} €`);
  expect([values[0], values[16_999], values[17_000], values[ROWS - 1]]).toEqual([1000, 17_999, NaN, 1234.5]);
  expect(notices.join()).toContain('2 cells ("ask")');
});

test('cells of one shape are each read by their own digits', () => {
  expect(parseNumber('$1,234')).toMatchObject({ value: 1.234, doubtful: ',' });
  expect(parseNumber('$0,234')).toMatchObject({ value: 0.234, decimal: ',', doubtful: null });
  expect(['5 m2', '7 m3'].map((cell) => parseNumber(cell))).toMatchObject([
    { value: 5, unit: 'm2' },
    { value: 7, unit: 'm3' },
  ]);
  expect(['4711-05', '1970-02'].map((cell) => parseDate(cell)?.dmy)).toEqual([undefined, 31]);
});

test('amounts and moments read back as Intl and Date write them', () => {
  const formats = ['en-US', 'de-DE', 'fr-FR', 'en-IN'].map(
    (locale) => new Intl.NumberFormat(locale, { style: 'currency', currency: 'EUR' }),
  );
  const seconds = fc.integer({ min: -3e10, max: 2e11 });
  fc.assert(
    fc.property(fc.integer({ min: -1e14, max: 1e14 }), seconds, (cents, second) => {
      for (const { format } of formats) expect(parseNumber(format(cents / 100)).value).toBe(cents / 100);
      const moment = new Date(1000 * second);
      for (const cell of [moment.toISOString(), moment.toUTCString()])
        expect(parseDate(cell).dmy).toBeCloseTo(second / 86_400, 8);
    }),
    { seed: 1, numRuns: 300 },
  );
});
