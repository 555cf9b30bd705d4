import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createRandom } from '@/lib/core/random';
import { adjustPValues } from '@/lib/core/corrections';
import { fitOls, prepareDesign } from './ols';

const rows = [150, 4177, 690, 48842, 303, 1000, 20000, 270, 846, 101, 5620, 768, 12960, 958];
const ratio = [1, 0.46, 0.8, 0.31, 0.85, 0.43, 0.04, 0.8, 0.93, 0.1, 0.97, 0.54, 0.02, 0.53];
const kurtosis = [-0.7, 9.1, 41.5, 22, 1.2, 0.4, 2.8, -0.2, 7.7, -1.1, 160.3, 2.9, -1.4, -1.5];
const accuracy = [95.3, 78.1, 85.5, 86.2, 82.8, 74.9, 97.7, 83.7, 75.4, 96, 90.1, 76.8, 98.9, 88.4];
const families = [...'aabcdeffghhhij'];

const designOf = (columns) =>
  prepareDesign(Object.entries(columns).map(([name, values]) => ({ name, values })));

function expectClose(actual, expected) {
  expect(actual).toHaveLength(expected.length);
  expected.forEach((value, i) => expect(Math.abs(actual[i] / value - 1)).toBeLessThan(1e-8));
}

function expectFit(fit, { model, ...terms }) {
  for (const [key, expected] of Object.entries(terms)) {
    expectClose(
      [fit.intercept, ...fit.slopes].map((term) => term[key]),
      expected,
    );
  }
  expectClose([fit.r2, fit.adjustedR2, fit.f, fit.fP, fit.residualSd], model);
}

describe('least squares, against statsmodels', () => {
  const design = designOf({ rows, ratio, kurtosis });

  it('gives what OLS(y, add_constant(X)).fit() gives', () => {
    expectFit(fitOls(design, accuracy), {
      b: [92.29573189412, -4.445610538164e-6, -12.14273722011, 0.05168754283812],
      standardError: [5.594507636099, 0.0002016876600749, 8.415906751549, 0.06111888578644],
      t: [16.49756116134, -0.0220420552081, -1.442831720762, 0.845688565376],
      p: [1.396574064154e-8, 0.9828480308044, 0.1796497929935, 0.4175025612563],
      low: [79.83039207239, -0.0004538337219173, -30.89454602793, -0.08449382117277],
      high: [104.7610717158, 0.000444942500841, 6.609071587712, 0.187868906849],
      model: [0.2195941998533, -0.01452754019071, 0.9379487774695, 0.4582050465515, 8.419729206586],
    });
  });

  it("gives what fit(cov_type='cluster', use_t=True) gives", () => {
    expectFit(fitOls(design, accuracy, families), {
      standardError: [5.946049139481, 0.0001266006342973, 10.46318982988, 0.0445539933182],
      t: [15.5221946084, -0.03511523115853, -1.160519632878, 1.160110216585],
      p: [8.377611207459e-8, 0.972754350332, 0.2756943932205, 0.2758526442997],
      low: [78.84483424289, -0.0002908361422285, -35.81211703949, -0.04910059227791],
      high: [105.7466295453, 0.0002819449211522, 11.52664259928, 0.1524756779541],
      model: [0.2195941998533, -0.01452754019071, 0.8229577753876, 0.5134462799273, 8.419729206586],
    });
  });

  it('gives its variance inflation factors, and its slopes on z-scores as betas', () => {
    const { slopes } = fitOls(design, accuracy);
    expectClose(
      slopes.map(({ vif }) => vif),
      [1.34196190992, 1.560524972805, 1.256756859005],
    );
    expectClose(
      slopes.map(({ beta }) => beta),
      [-0.007133167539715, -0.5035136951525, 0.2648477787048],
    );
    for (const slope of slopes) {
      expectClose(
        [slope.betaLow, slope.betaHigh],
        [slope.low, slope.high].map((end) => (end * slope.beta) / slope.b),
      );
    }
  });

  it('adjusts p-values as multipletests does', () => {
    const values = [0.04, 0.001, 0.03, 0.5, 0.012, 0.03];
    expectClose(adjustPValues(values, 'holm'), [0.12, 0.006, 0.12, 0.5, 0.06, 0.12]);
    expectClose(adjustPValues(values, 'fdr'), [0.048, 0.006, 0.045, 0.5, 0.036, 0.045]);
    expect(adjustPValues(values, 'none')).toEqual(values);
  });
});

describe('least squares', () => {
  it("does not depend on a predictor's unit or origin", () => {
    const unit = fc.double({ min: 1e-6, max: 1e6, noNaN: true });
    fc.assert(
      fc.property(fc.nat(), unit, fc.integer({ min: -100, max: 100 }), (seed, scale, shift) => {
        const random = createRandom(seed);
        const [x, other, y] = [0, 1, 2].map(() => families.map(() => random.normal()));
        const [before] = fitOls(designOf({ x, other }), y, families).slopes;
        const moved = x.map((value) => (value + shift) * scale);
        const [after] = fitOls(designOf({ moved, other }), y, families).slopes;
        expectClose([after.b * scale, after.t, after.beta], [before.b, before.t, before.beta]);
      }),
    );
  });

  it('names a predictor that is collinear or constant', () => {
    const rest = ratio.map((value, i) => 100 - 3 * value + rows[i] / 7);
    expect(() => designOf({ rows, ratio, rest, kurtosis })).toThrow(/^rest follows exactly/);
    expect(() => designOf({ rows, flat: rows.map(() => 0.1) })).toThrow(/^flat never varies/);
  });

  it('refuses too few rows, too few clusters and an outcome with no error', () => {
    expect(() => designOf({ a: [1, 2, 4], b: [3, 1, 2] })).toThrow(/at least 4 datasets.* has 3/);
    const design = designOf({ rows, ratio });
    expect(() => fitOls(design, accuracy, [...'aaaaaaabbbbbbb'])).toThrow(/2 families are too few/);
    expect(() =>
      fitOls(
        design,
        rows.map(() => 0.7),
      ),
    ).toThrow(/nothing to test/);
    expect(() =>
      fitOls(
        design,
        ratio.map((value) => 2 * value + 1),
      ),
    ).toThrow(/nothing to test/);
  });
});
