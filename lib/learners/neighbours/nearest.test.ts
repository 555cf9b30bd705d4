import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '@/lib/core/random';
import { matrixOf } from '@/test/matrices';
import { findNearest } from './nearest';

/** For each asked row, its neighbours as pairs of a row and a squared distance. */
function nearestOf(known, asked, k, measured = true) {
  const { neighbours, distances } = findNearest(matrixOf(known), matrixOf(asked), k, measured);
  return asked.map((_, row) =>
    Array.from({ length: k }, (_, i) => [neighbours[row * k + i], distances[row * k + i]]),
  );
}

const bySorting = (known, query, k) =>
  known
    .map((point, row) => [row, point.reduce((sum, value, j) => sum + (value - query[j]) ** 2, 0)])
    .sort((a, b) => a[1] - b[1])
    .slice(0, k);

const CELLS = {
  smooth: (random) => random.normal(),
  tied: (random) => random.below(3),
  constant: () => 4,
  // Most rows fall within one step of the 16-bit copies.
  crowded: (random) => (random.fraction() < 0.02 ? 1 : random.fraction() * 1e-5),
};

test('finds what a full sort finds, with the earlier row first on a tie', () => {
  const shape = fc.record({
    rows: fc.integer({ min: 1, max: 400 }),
    kinds: fc.array(fc.constantFrom(...Object.keys(CELLS)), { minLength: 1, maxLength: 9 }),
    allAlike: fc.boolean(),
    most: fc.constantFrom(1, 5, 31),
    stretch: fc.constantFrom(1, 1, 3, -20, 1e4),
    seed: fc.nat(),
  });
  const property = fc.property(shape, ({ rows, kinds, allAlike, most, stretch, seed }) => {
    const random = createRandom(seed);
    const draw = (length, scale) =>
      Array.from({ length }, () => kinds.map((kind) => scale * CELLS[allAlike ? kinds[0] : kind](random)));
    const [known, asked, k] = [draw(rows, 1), draw(13, stretch), Math.min(most, rows)];
    const found = nearestOf(known, asked, k).map((pairs) => pairs.map(([row]) => row));
    asked.forEach((query, row) => {
      const distances = known.map((point) =>
        point.reduce((sum, value, j) => sum + (value - query[j]) ** 2, 0),
      );
      const sorted = [...known.keys()].sort((a, b) => distances[a] - distances[b]).slice(0, k);
      if (distances.every(Number.isInteger)) expect(found[row]).toEqual(sorted);
      expect(new Set(found[row]).size).toBe(k);
      sorted.forEach((other, i) =>
        expect(Math.abs(distances[found[row][i]] - distances[other])).toBeLessThanOrEqual(
          1e-9 * distances[other],
        ),
      );
    });
  });
  fc.assert(property, { numRuns: 200 });
});

test('finds the same rows in wide tables of numbers, whether or not it must measure them', () => {
  const shape = fc.record({
    rows: fc.integer({ min: 1, max: 60 }),
    columns: fc.constantFrom(20, 63, 64, 65, 130),
    values: fc.constantFrom([0, 2], [0, 1, 2, 3], [0, 1e5, 1e5 + 1], [0, 2 ** 70], [0, 2 ** -80]),
    most: fc.constantFrom(1, 5, 31),
    seed: fc.nat(),
  });
  const property = fc.property(shape, ({ rows, columns, values, most, seed }) => {
    const random = createRandom(seed);
    // All rows but the first are nearly alike, so their gaps are tiny beside their norms.
    const usual = Array.from({ length: columns }, () => values.at(-1));
    const vary = () => usual.map((value) => (random.below(8) ? value : values.at(-1 - random.below(2))));
    const known = [usual.map(() => values[0]), ...Array.from({ length: rows }, vary)];
    const [asked, k] = [Array.from({ length: 7 }, vary), Math.min(most, rows)];
    const expected = asked.map((query) => bySorting(known, query, k));
    expect(nearestOf(known, asked, k)).toEqual(expected);
    const rowsOf = (pairs) => pairs.map(([row]) => row).sort();
    expect(nearestOf(known, asked, k, false).map(rowsOf)).toEqual(expected.map(rowsOf));
  });
  fc.assert(property, { numRuns: 60 });
});

test('finds the same in wide tables of indicators, with copies of rows or with one cell that is not 0 or 1', () => {
  const shape = fc.record({
    rows: fc.integer({ min: 1, max: 120 }),
    columns: fc.constantFrom(48, 63, 64, 65, 128, 129, 200),
    share: fc.constantFrom(0.003, 0.1, 0.5),
    stray: fc.constantFrom(null, null, 'known', 'asked'),
    most: fc.constantFrom(1, 5, 31),
    seed: fc.nat(),
  });
  const property = fc.property(shape, ({ rows, columns, share, stray, most, seed }) => {
    const random = createRandom(seed);
    const draw = (length) =>
      Array.from({ length }, () => Array.from({ length: columns }, () => Number(random.fraction() < share)));
    const [known, asked, k] = [draw(rows), draw(6), Math.min(most, rows)];
    if (stray) (stray === 'known' ? known : asked).at(-1)[random.below(columns)] = -1;
    expect(nearestOf(known, asked, k)).toEqual(asked.map((query) => bySorting(known, query, k)));
  });
  fc.assert(property, { numRuns: 100 });
});

test('its 16-bit sums do not overflow between opposite corners of 2,000 columns', () => {
  // So many rows on both sides take the grid.
  const corners = Array.from({ length: 202 }, (_, row) => new Array(2000).fill(row === 201 ? 2 : 1));
  expect(nearestOf(corners, corners, 2).at(-1).flat()).toEqual([201, 0, 0, 2000]);
});
