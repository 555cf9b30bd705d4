import { expect, test } from 'vitest';
import { learnerById } from '@/lib/learners/registry';
import { randomProblem } from '@/test/tables';
import { crossValidate } from './cross-validation';
import { planFolds } from './folds';
import { affordableRows } from './workload';

/** Passes the four-second allowance at 3,456 rows. */
const costly = { ...learnerById('oner'), cost: ({ trainingRows }) => (4 * trainingRows) / 3456 };
const shape = { testRows: 100, columns: 10, classes: 2 };

test('the sample is the most rows that fit the allowance, to two digits', () => {
  expect(affordableRows(costly, { ...shape, trainingRows: 3456 })).toBe(3456);
  expect(affordableRows(costly, { ...shape, trainingRows: 800_000 })).toBe(3400);
  expect(affordableRows({ cost: () => 0 }, { ...shape, trainingRows: 9_000_000 })).toBe(2_500_000);
  expect(affordableRows({ cost: () => 1e9 }, { ...shape, trainingRows: 9000 })).toBe(2000);
});

test('a result on a sample says so, and keeps the common test rows', () => {
  const problem = randomProblem({ rows: 6000 });
  const run = (mostRows) =>
    crossValidate(problem, planFolds(problem, { seed: 1 }), costly, {
      metric: 'accuracy',
      seed: 1,
      mostRows,
    });
  expect(run(3400)).toMatchObject({ sample: { trainingRows: 3400, of: 4800 }, rows: { length: 6000 } });
  expect(run(4800).sample).toBeNull();
});
