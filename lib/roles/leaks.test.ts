import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { noise, taskOf } from '@/test/csv-table';
import { nominal, numeric, problemOf, randomProblem } from '@/test/tables';
import { judgeColumns } from './leaks';
import { columnStrengths } from './strength';

const shifted = (gap) => (row, random) => (gap * (row % 2) + random.normal()).toFixed(3);

describe('restates the target and is left out', () => {
  test.each([
    ['a 0/1 copy', (row) => row % 2],
    ['a copy in other words', (row) => (row % 2 ? 'kept' : 'lost')],
    ['a finer set of labels', (row) => ['lapsed', 'paid', 'refused', 'paid early'][row % 4]],
    ['a copy with a slip', (row) => (row === 8 ? 1 : row % 2)],
    [
      'a date that only one class has, with a few exceptions',
      (row) => (row % 2 || row % 50 === 0 ? `2020-01-${10 + (row % 19)}` : null),
    ],
    [
      'an amount that is 0 for one class',
      (row, random) => (row % 2 ? (1 + 90 * random.fraction()).toFixed(2) : 0),
    ],
  ])('%s', async (_, leak) => {
    const task = await taskOf(300, { leak });
    expect(task.predictors).toEqual(['noise']);
    expect(task.column('leak').strength).toBeGreaterThan(0.9);
    expect(task.notice('restates-target')).toMatchObject({ level: 'warning', columns: ['leak'] });
  });

  test.each([{ keep: ['leak'] }, { asIs: true }, { ignore: ['noise'] }])(
    'but with %o it is only flagged',
    async (options) => {
      const task = await taskOf(300, { leak: (row) => row % 2 }, options);
      expect(task.column('leak')).toMatchObject({ role: 'predictor', suspicious: true });
    },
  );
});

describe('stays, flagged as suspicious', () => {
  test.each([
    [
      'a score that the target was cut from',
      (row, random) => (50 * (row % 2) + 50 * random.fraction()).toFixed(2),
    ],
    [
      'labels that are right 96% of the time',
      (row) => ((row % 25 === 0 ? row + 1 : row) % 2 ? 'foul' : 'none'),
    ],
  ])('%s', async (_, strong) => {
    const task = await taskOf(300, { strong });
    expect(task.column('strong')).toMatchObject({ role: 'predictor', suspicious: true });
    expect(task.notice('suspicious-column').columns).toEqual(['strong']);
  });

  test('blanks that single out one of three classes', async () => {
    const task = await taskOf(300, {
      y: (row) => 'abc'[row % 3],
      paid: (row, random) => (row % 3 ? noise(row, random) : null),
    });
    expect(task.column('paid')).toMatchObject({ role: 'predictor', suspicious: true });
  });
});

test.each([2, 5])('%i strong columns among weak ones do not hide each other', async (count) => {
  const names = Array.from({ length: count }, (_, index) => `after${index}`);
  const flag = (row, random) => ((row + Number(random.fraction() < 0.035)) % 2 ? 'yes' : 'no');
  const task = await taskOf(1000, Object.fromEntries(names.map((name) => [name, flag])));
  expect(task.dataset.columns.filter(({ suspicious }) => suspicious).map(({ name }) => name)).toEqual(names);
});

test('two good measurements among middling ones raise no suspicion', async () => {
  const task = await taskOf(300, { length: shifted(3.4), width: shifted(3.4), noise: shifted(1.5) });
  expect(task.dataset.columns.filter(({ suspicious }) => suspicious)).toEqual([]);
  expect(task.predictors).toHaveLength(3);
});

test('a match that luck could give in a tiny table is no leak', async () => {
  expect((await taskOf(10, { flag: (row) => row % 2 })).predictors).toContain('flag');
});

describe('strength', () => {
  test('is near the best possible for two normal classes', async () => {
    // Means 2 SD apart: the best accuracy is Phi(1) = 0.8413, and 2 * 0.8413 - 1 = 0.683.
    const { strength } = (await taskOf(4000, { x: shifted(2) })).column('x');
    expect(Math.abs(strength - 0.683)).toBeLessThan(0.04);
  });

  test('counts every class alike, finds a class in the middle, and gives memorising nothing', () => {
    const rows = Array.from({ length: 400 }, (_, row) => row);
    const labels = rows.map((row) => row >= 200 && row < 240);
    const columns = [
      numeric('middle', rows),
      nominal('unique', rows.map(String)),
      numeric(
        'same',
        rows.map(() => 1),
      ),
    ];
    const [middle, ...others] = columnStrengths(problemOf(columns, labels));
    expect(middle).toBeGreaterThan(0.9);
    expect(others).toEqual([0, 0]);
  });

  test('lies in [0, 1], and noise is never called a leak', () => {
    const shapes = fc.record({
      rows: fc.integer({ min: 6, max: 150 }),
      classes: fc.integer({ min: 2, max: 5 }),
      missing: fc.constantFrom(0, 0.5, 0.95),
      seed: fc.nat(),
    });
    fc.assert(
      fc.property(shapes, (shape) => {
        for (const verdict of judgeColumns(randomProblem({ ...shape, categories: 3, signal: 0 }))) {
          expect(verdict.strength >= 0 && verdict.strength <= 1).toBe(true);
          expect(verdict.restates ?? verdict.suspicion).toBeUndefined();
        }
      }),
    );
  });
});
