import fc from 'fast-check';
import { expect, test } from 'vitest';
import { quantilesOf, valuesAt } from './select';

test('quartiles are those of numpy', () => {
  // numpy.quantile((numpy.arange(1000) * 37 % 1000) ** 2, [0.25, 0.5, 0.75])
  const squares = Float64Array.from({ length: 1000 }, (_, i) => ((i * 37) % 1000) ** 2);
  expect(quantilesOf(squares, [0.25, 0.5, 0.75])).toEqual([62375.25, 249500.5, 561375.75]);
});

test('the values are those of a full sort, with ties and across all magnitudes', () => {
  const kinds = [
    fc.integer({ min: -2, max: 2 }),
    fc.integer(),
    fc.double({ noNaN: true, noDefaultInfinity: true }),
  ];
  const lists = fc.oneof(
    ...kinds.map((kind) => fc.array(kind, { minLength: 1, maxLength: 600, size: 'max' })),
  );
  fc.assert(
    fc.property(lists, fc.array(fc.nat(), { maxLength: 6 }), (list, picks) => {
      const values = Float64Array.from(list, (value) => value + 0);
      const places = picks.map((pick) => pick % values.length).sort((a, b) => a - b);
      const sorted = values.toSorted();
      expect(valuesAt(values, places)).toEqual(places.map((place) => sorted[place]));
    }),
    { seed: 1 },
  );
});
