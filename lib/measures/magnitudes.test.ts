import { expect, test } from 'vitest';
import { measure } from './registry';

function measuresIn(unit) {
  const column = (name, valueOf) => ({
    name,
    type: 'numeric',
    values: Float64Array.from({ length: 40 }, (_, row) => valueOf(row)),
    missing: 0,
  });
  const predictors = [column('a', (row) => (((row * 7) % 31) - 15) * unit), column('b', (row) => row % 5)];
  const labels = Int32Array.from({ length: 40 }, (_, row) => row % 2);
  const problem = {
    rows: 40,
    predictors,
    classes: ['p', 'q'],
    labels,
    groups: null,
    times: null,
    folds: null,
  };
  return measure(problem, { seed: 1 }).metaFeatures;
}

test.each([2 ** 1020, 2 ** 600, 2 ** -600, Number.MIN_VALUE])('no measure changes in the unit %d', (unit) => {
  const found = measuresIn(unit);
  for (const [id, value] of Object.entries(measuresIn(1)))
    expect(found[id], id).toEqual(value === null ? null : expect.closeTo(value, 9));
});
