import fc from 'fast-check';
import { expect, test } from 'vitest';
import { numeric, problemOf } from '@/test/tables';
import { planFolds } from './folds';
import { heldOutOfPlan } from './held-out';

const row = fc.record({ label: fc.nat(3), group: fc.nat(12), time: fc.nat(20) });
const tables = fc.array(row, { minLength: 30, maxLength: 120 });

function problemFrom(rows, { grouped = false, timed = false } = {}) {
  return problemOf(
    [numeric('x', [...rows.keys()])],
    rows.map(({ label }) => label),
    {
      groups: grouped ? Int32Array.from(rows, ({ group }) => group) : null,
      times: timed ? Float64Array.from(rows, ({ time }) => time) : null,
    },
  );
}

const spread = (counts) => Math.max(...counts) - Math.min(...counts);

test('stratified folds test each row once, train on the rest, and share each class evenly', () => {
  fc.assert(
    fc.property(tables, fc.nat(), (rows, seed) => {
      const { splits, testRows } = planFolds(problemFrom(rows), { seed });
      expect([...testRows]).toEqual([...rows.keys()]);
      for (const { train, test } of splits)
        expect([...train.rows]).toEqual([...rows.keys()].filter((row) => !test.rows.includes(row)));
      expect(spread(splits.map(({ test }) => test.rows.length))).toBeLessThanOrEqual(1);
      for (const label of [0, 1, 2, 3]) {
        expect(
          spread(splits.map(({ test }) => test.rows.filter((row) => rows[row].label === label).length)),
        ).toBeLessThanOrEqual(1);
      }
    }),
  );
});

test('no group is on both sides, and no training row is as late as a test row', () => {
  const kinds = fc.constantFrom({ grouped: true }, { timed: true }, { grouped: true, timed: true });
  fc.assert(
    fc.property(tables, kinds, (rows, kind) => {
      const { splits, testRows } = planFolds(problemFrom(rows, kind), { seed: 1 });
      expect(new Set(testRows).size).toBe(kind.timed ? testRows.length : rows.length);
      for (const split of splits) {
        const [train, test] = [split.train, split.test].map((frame) =>
          Array.from(frame.rows, (row) => rows[row]),
        );
        if (kind.grouped) expect(train.filter((a) => test.some((b) => a.group === b.group))).toEqual([]);
        if (kind.timed) expect(train.filter((a) => test.some((b) => a.time >= b.time))).toEqual([]);
      }
    }),
  );
});

test('grouped folds spread a rare class over all folds', () => {
  const rows = Array.from({ length: 200 }, (_, row) => ({ group: row >> 2, label: Number(row < 20) }));
  const { splits } = planFolds(problemFrom(rows, { grouped: true }), { seed: 1 });
  expect(splits.map(({ test }) => [test.rows.length, test.rows.filter((row) => row < 20).length])).toEqual(
    Array(5).fill([40, 4]),
  );
});

test('the seed decides the folds', () => {
  const problem = problemFrom(Array.from({ length: 50 }, (_, row) => ({ label: row % 2 })));
  const firstFold = (seed) => planFolds(problem, { seed }).splits[0].test.rows;
  expect(firstFold(1)).toEqual(firstFold(1));
  expect(firstFold(1)).not.toEqual(firstFold(2));
});

test('a fold column is followed, whatever its number of folds', () => {
  const problem = problemOf([numeric('x', [1, 2, 3, 4])], [...'abab'], {
    folds: Int32Array.from([1, 0, 0, 1]),
  });
  expect(planFolds(problem, { seed: 1 }).splits.map(({ test }) => [...test.rows])).toEqual([
    [1, 2],
    [0, 3],
  ]);
});

test('one group or one time cannot be split, and the message says why', () => {
  const rows = [0, 1, 0, 1].map((label) => ({ label, group: 0, time: 0 }));
  expect(() => planFolds(problemFrom(rows, { grouped: true }), { seed: 1 })).toThrow(/one group/);
  expect(() => planFolds(problemFrom(rows, { timed: true }), { seed: 1 })).toThrow(/in time/);
});

test('a large table is scored on a sample unless all rows are asked for', () => {
  const problem = problemFrom(Array.from({ length: 80_000 }, (_, row) => ({ label: row % 2 })));
  expect(planFolds(problem, { seed: 1 })).toMatchObject({ sampled: true, testRows: { length: 50_000 } });
  expect(planFolds(problem, { seed: 1, allRows: true })).toMatchObject({
    sampled: false,
    testRows: { length: 80_000 },
  });
});

test('from 100,000 rows a fifth is held out once, in whole groups, unless the groups are few or time matters', () => {
  const rows = Array.from({ length: 100_000 }, (_, row) => ({ label: row % 2, group: row >> 2, time: row }));
  for (const grouped of [false, true]) {
    const problem = problemFrom(rows, { grouped });
    const plan = planFolds(problem, { seed: 1 });
    expect(plan.splits.map(({ train, test }) => [train.rows.length, test.rows.length])).toEqual([
      [80_000, 20_000],
    ]);
    const unitOf = (row) => (grouped ? rows[row].group : row);
    const unitsOf = (list) => new Set(Array.from(list, unitOf));
    const tested = unitsOf(plan.testRows);
    expect(plan.splits[0].train.rows.some((row) => tested.has(unitOf(row)))).toBe(false);
    // Neither half is calibrated by its own rows or groups.
    const { folds, rows: held } = heldOutOfPlan(problem, plan);
    expect(folds[0].places.length + folds[1].places.length).toBe(20_000);
    for (const { places, teachers } of folds) {
      const own = unitsOf(places.map((place) => held[place]));
      expect(teachers.length).toBeGreaterThan(9900);
      expect(teachers.some((place) => own.has(unitOf(held[place])))).toBe(false);
    }
  }
  const few = rows.map((row) => ({ ...row, group: row.group % 40 }));
  expect(planFolds(problemFrom(few, { grouped: true }), { seed: 1 }).splits).toHaveLength(5);
  expect(planFolds(problemFrom(rows, { timed: true }), { seed: 1 }).splits).toHaveLength(5);
});
