import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { madeUpCorpus } from '@/test/made-up-corpus';
import { fitMap } from './map';

describe('the map', () => {
  it('matches a hand sum', () => {
    // a and b have the same centred percentiles, ±1/8 and ±3/8; c's are ±1/4 and uncorrelated with them.
    const population = [
      { a: 1, b: 10, c: 5 },
      { a: 2, b: 200, c: 0 },
      { a: 3, b: 3000, c: 0 },
      { a: 4, b: 1e9, c: 5 },
    ];
    const { axes, place } = fitMap(population, ['a', 'b', 'c']);
    expect(axes.map(({ explained }) => explained)).toEqual([
      expect.closeTo(5 / 7, 10),
      expect.closeTo(2 / 7, 10),
    ]);
    expect(axes[1].loadings[0]).toEqual({ measure: 'c', weight: expect.closeTo(1, 10) });
    expect(place(population[3])).toEqual([
      expect.closeTo((3 / 8) * Math.SQRT2, 10),
      expect.closeTo(1 / 4, 10),
    ]);
    expect(place({ a: 99, b: null, c: -1 })).toEqual([
      expect.closeTo(Math.SQRT1_2 / 2, 10),
      expect.closeTo(-1 / 2, 10),
    ]);
  });

  it('does not depend on the order of the corpus', () => {
    const population = madeUpCorpus(30).map(({ metaFeatures }) => metaFeatures);
    const expected = fitMap(population)
      .place(population[0])
      .map((value) => expect.closeTo(value, 8));
    fc.assert(
      fc.property(fc.shuffledSubarray(population, { minLength: population.length }), (shuffled) => {
        expect(fitMap(shuffled).place(population[0])).toEqual(expected);
      }),
      { numRuns: 10 },
    );
  });
});
