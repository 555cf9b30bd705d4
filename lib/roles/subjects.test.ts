import { describe, expect, test } from 'vitest';
import { noise, taskOf } from '@/test/csv-table';

const inBlocks = (row) => Math.floor(row / 6);
const scattered = (row) => ((row * row + 3 * row) % 239) % 40;

describe('groups the folds by its name alone', () => {
  test.each([
    ['a bare id', 'id', inBlocks],
    ['a patient number in no order', 'Patient No', scattered],
    ['named speakers', 'speaker_name', (row) => ['Al', 'Bo', 'Cy', 'Di', 'Ed', 'Flo', 'Gus'][row % 7]],
  ])('%s', async (_, name, cell) => {
    const task = await taskOf(240, { [name]: cell });
    expect(task.column(name).role).toBe('group');
    expect(task.predictors).toEqual(['noise']);
    expect(task.notice('grouped-by-subject').columns).toEqual([name]);
    const { groups } = task.problem;
    const pairs = new Set(Array.from(groups, (group, row) => `${group}/${cell(row)}`));
    expect(new Set(groups).size).toBe(pairs.size);
    expect(new Set(Array.from(groups, (_, row) => cell(row))).size).toBe(pairs.size);
  });

  test('by the coarser of two subjects', async () => {
    const task = await taskOf(240, { visit_id: (row) => row >> 1, patient_id: inBlocks });
    expect([task.column('patient_id').role, task.column('visit_id').role]).toEqual(['group', 'ignored']);
  });

  test.each(['ignore', 'keep'])('even when the column is in %s', async (option) => {
    const task = await taskOf(240, { id: inBlocks }, { [option]: ['id'] });
    expect(new Set(task.problem.groups).size).toBe(40);
    expect(task.predictors.includes('id')).toBe(option === 'keep');
  });
});

describe('is no subject', () => {
  test.each([
    ['the code of a category', 'area_id', scattered],
    [
      'a school subject',
      'subject',
      (row) => ['art', 'maths', 'music', 'latin', 'sport', 'drama', 'law'][row % 7],
    ],
    ['a household size', 'household', (row) => 1 + (row % 7)],
    ['an age that the file is sorted by', 'age', (row) => 18 + inBlocks(row)],
    ['a trial number', 'trial_no', (row) => Math.floor(row / 3) % 20],
  ])('%s', async (_, name, cell) => {
    const task = await taskOf(240, { [name]: cell });
    expect(task.problem.groups).toBeNull();
    expect(task.predictors).toContain(name);
  });
});

test.each([{ sameSubjects: true }, { asIs: true }])(
  'with %o the id is an ungrouped predictor',
  async (options) => {
    const task = await taskOf(240, { id: inBlocks }, options);
    expect(task.problem.groups).toBeNull();
    expect(task.predictors).toContain('id');
  },
);

test('a column that is constant for each subject is scored on new subjects', async () => {
  const columns = {
    id: inBlocks,
    town: (row) => `t${inBlocks(row)}x`.replace(/\d/g, (digit) => 'abcdefghij'[digit]),
    y: (row) => inBlocks(row) % 2,
  };
  const strength = async (options) =>
    (await taskOf(240, columns, { keep: ['town'], ...options })).column('town').strength;
  expect(await strength({ sameSubjects: true })).toBeGreaterThan(0.95);
  expect(await strength({})).toBe(0);
});

describe('duplicate rows', () => {
  const copied = (row) => row % 150;
  const measurements = {
    noise: (row) => Math.sin(copied(row)).toFixed(5),
    other: (row) => Math.cos(3 * copied(row)).toFixed(5),
    third: (row) => Math.cos(7 * copied(row)).toFixed(5),
  };

  test('stay in one fold, though their row numbers differ', async () => {
    const task = await taskOf(200, { ...measurements, id: (row) => row });
    expect([...task.problem.groups]).toEqual(Array.from({ length: 200 }, (_, row) => copied(row)));
    expect(task.notice('duplicate-rows').message).toContain('50 rows (25%)');
  });

  test('join the groups that they lie in', async () => {
    const { problem } = await taskOf(
      200,
      { ...measurements, site: (row) => Math.floor(row / 10) },
      { group: 'site' },
    );
    expect(problem.groups[155]).toBe(problem.groups[9]);
    expect(new Set(problem.groups).size).toBe(15);
  });

  test('across given folds get a warning', async () => {
    const task = await taskOf(200, { ...measurements, fold: (row) => row % 4 }, { foldColumn: 'fold' });
    expect(task.notice('duplicate-rows').level).toBe('warning');
    expect(task.problem.groups).toBeNull();
  });

  test('are left alone as it is, when they are few, and where a few categories repeat by nature', async () => {
    const category = (_, random) => 'abc'[random.below(3)];
    const y = (row) => (row % 40 ? 'no' : 'yes');
    const tasks = await Promise.all([
      taskOf(200, measurements, { asIs: true }),
      taskOf(152, measurements),
      taskOf(200, { noise: category, b: category, c: category, y }),
      taskOf(200, { noise: (row) => 'abcde'[row % 5], b: (row) => 'abcd'[row % 4] }, { keep: ['b'] }),
      taskOf(200, { other: noise }),
    ]);
    expect(tasks.map(({ problem }) => problem.groups)).toEqual([null, null, null, null, null]);
  });
});
