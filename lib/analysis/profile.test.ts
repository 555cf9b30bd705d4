import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nominal, numeric, problemOf } from '@/test/tables';
import { profileColumns } from './profile';

const profileOf = (column, labels) => profileColumns(problemOf([column], labels))[0];
const upTo = (length) => Array.from({ length }, (_, row) => row);

test('levels come largest first, with blanks apart', () => {
  expect(profileOf(nominal('c', ['x', 'y', 'y', null, 'y']), [...'aabba'])).toEqual({
    name: 'c',
    type: 'nominal',
    bins: [
      { label: 'y', rows: [2, 1] },
      { label: 'x', rows: [1, 0] },
    ],
    missingByClass: [0, 1],
  });
});

test('the rarest of many levels are pooled', () => {
  const { bins } = profileOf(nominal('c', upTo(20).map(String)), upTo(20).fill('a'));
  expect(bins.at(-1)).toEqual({ label: '9 others', rows: [9] });
});

test('a few numbers are a bin each', () => {
  const { bins } = profileOf(numeric('x', [2, 0.5, 2]), [...'aab']);
  expect(bins).toEqual([
    { label: '0.5', rows: [1, 0] },
    { label: '2', rows: [1, 1] },
  ]);
});

test('many numbers get round ranges, which an outlier does not stretch', () => {
  const { bins } = profileOf(numeric('x', [...upTo(100), 1e9]), upTo(101).fill('a'));
  expect(bins.slice(0, 2)).toEqual([
    { label: 'under 10', rows: [10] },
    { label: '10 to 20', rows: [10] },
  ]);
  expect(bins.at(-1)).toEqual({ label: '90 and up', rows: [11] });
});

test('dates are shown as dates', () => {
  const { bins } = profileOf({ ...numeric('day', [0, 31]), type: 'date' }, [...'ab']);
  expect(bins.map(({ label }) => label)).toEqual(['1970-01-01', '1970-02-01']);
});

test('every row is counted once, in a bin with a name of its own', () => {
  const cell = fc.option(
    fc.oneof(fc.integer({ min: -30, max: 30 }), fc.double({ noNaN: true, noDefaultInfinity: true })),
  );
  fc.assert(
    fc.property(fc.array(cell, { minLength: 1, maxLength: 60, size: 'max' }), (cells) => {
      const { bins, missingByClass } = profileOf(
        numeric('x', cells),
        cells.map(() => 'a'),
      );
      expect(bins.reduce((total, { rows }) => total + rows[0], missingByClass[0])).toBe(cells.length);
      expect(new Set(bins.map(({ label }) => label)).size).toBe(bins.length);
    }),
  );
});
