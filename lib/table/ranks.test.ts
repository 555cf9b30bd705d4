import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rankColumn } from './ranks';

const cell = fc.oneof(
  fc.double({ noDefaultInfinity: true }),
  fc.integer({ min: -3, max: 3 }),
  fc.integer({ min: -500, max: 500 }).map((step) => 1.7e12 + step),
  fc.integer({ min: -500, max: 500 }).map((step) => -1.7e12 + step),
  fc.constantFrom(NaN, -0),
);

const fewValued = fc.oneof(
  fc.integer({ min: -40, max: 40 }).map((step) => step / 10),
  fc.constantFrom(NaN, -0),
);

test.each([
  ['many', cell],
  ['few', fewValued],
])('orders and ranks %s values as a comparison sort does', (_, value) => {
  fc.assert(
    fc.property(fc.array(value, { maxLength: 2600, size: 'max' }), (cells) => {
      const { order, ranks, distinct } = rankColumn(Float64Array.from(cells));
      const known = [...cells.keys()].filter((row) => !Number.isNaN(cells[row]));
      expect([...order]).toEqual(known.toSorted((a, b) => Math.sign(cells[a] - cells[b]) || a - b));
      expect(distinct.length).toBe(new Set(known.map((row) => cells[row])).size);
      expect(
        cells.every((value, row) =>
          Number.isNaN(value) ? ranks[row] === -1 : distinct[ranks[row]] === value,
        ),
      ).toBe(true);
    }),
    { numRuns: 25 },
  );
});
