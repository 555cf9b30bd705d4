import fc from 'fast-check';
import { expect, it } from 'vitest';
import { linearScale, logScale } from './scales';
import { formatTick } from './theme';

it('gives a linear scale that holds its values and its ticks, each labelled differently', () => {
  const values = fc.array(fc.integer({ min: -1000, max: 1000 }), { minLength: 1 });
  fc.assert(
    fc.property(
      values,
      fc.integer({ min: -9, max: 5 }),
      fc.constantFrom(0, 5000),
      (digits, power, offset) => {
        const numbers = digits.map((value) => (value + offset) * 10 ** power);
        const { domain, ticks } = linearScale(numbers);
        expect([...numbers, ...ticks].every((value) => value >= domain[0] && value <= domain[1])).toBe(true);
        expect(ticks.length).toBeGreaterThan(1);
        expect(new Set(ticks.map(formatTick)).size).toBe(ticks.length);
      },
    ),
  );
});

it('puts logarithmic ticks on round numbers', () => {
  expect(logScale([50, 40_000]).ticks).toEqual([100, 1000, 10_000]);
  expect(logScale([0.2, 4]).ticks).toEqual([0.2, 0.5, 1, 2, 5]);
});
