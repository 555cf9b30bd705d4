import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planFolds } from '@/lib/evaluation/folds';
import { allRows } from '@/lib/table/rows';
import { randomProblem } from '@/test/tables';
import { planTrials } from './trials';

test("trials keep groups and time order, and never test the benchmark's folds", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 100, max: 900 }),
      fc.constantFrom('plain', 'groups', 'times'),
      fc.nat(),
      (rows, kind, seed) => {
        const problem = {
          ...randomProblem({ rows }),
          groups: kind === 'groups' ? allRows(rows).map((row) => row % 50) : null,
          times: kind === 'times' ? Float64Array.from(allRows(rows)) : null,
        };
        const benchmark = planFolds(problem, { seed }).splits.map(({ test }) => test.rows.join());
        const { splits, pool } = planTrials(problem, seed);
        expect(splits.length).toBeGreaterThanOrEqual(5);
        for (const { train, test } of splits) {
          expect(benchmark).not.toContain(test.rows.join());
          const unitsOf = ({ rows }) => Array.from(rows, (row) => pool.groups?.[row] ?? row);
          const trained = new Set(unitsOf(train));
          expect(unitsOf(test).some((unit) => trained.has(unit))).toBe(false);
          if (kind === 'times') expect(Math.max(...train.rows)).toBeLessThan(Math.min(...test.rows));
        }
      },
    ),
    { numRuns: 15 },
  );
});

test('the work stays bounded on long and on wide tables', () => {
  for (const shape of [
    { rows: 100_000, numbers: 5 },
    { rows: 100, numbers: 12_000 },
  ]) {
    const { pool, schedule } = planTrials(randomProblem(shape), 1);
    expect(
      schedule.rounds.reduce((cells, round) => cells + round.trainingRows * pool.predictors.length, 0),
    ).toBeLessThanOrEqual(600_000);
  }
});
