import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '@/lib/core/errors';
import { settleTask } from '@/lib/holdout';
import { previewTable } from '@/lib/holdout/preview';
import { csvTable, noise, tableFromText, taskOf, yesOrNo } from '@/test/csv-table';
import { prepareTask } from './task';

const refusal = (code, text) => ({ code, message: expect.stringContaining(text) });
const day = (row) => new Date(Date.UTC(2020, 0, 1 + ((row * 7) % 90))).toISOString().slice(0, 10);

describe('the target', () => {
  test('may be named in another case, unless two columns fit', async () => {
    expect(prepareTask(await csvTable(60, { SOLD: yesOrNo, noise }), { target: 'sold' }).dataset.target).toBe(
      'SOLD',
    );
    const both = await csvTable(60, { SOLD: yesOrNo, Sold: noise });
    expect(() => prepareTask(both, { target: 'sold' })).toThrow('Did you mean "SOLD"?');
  });

  test('is evident from its name, or as the last column of an ARFF', async () => {
    expect(prepareTask(await csvTable(60, { Label: yesOrNo, noise }), {}).dataset.target).toBe('Label');
    const arff = '@relation r\n@attribute x numeric\n@attribute kind {c,b,a}\n@data\n1,a\n2,b\n4,a\n3,b\n';
    const { dataset, problem } = prepareTask(await tableFromText(arff, 'r.arff'), {});
    expect([dataset.target, problem.classes, [...problem.labels]]).toEqual([
      'kind',
      ['b', 'a'],
      [1, 0, 1, 0],
    ]);
  });

  test('is otherwise asked for, with the likely columns first', async () => {
    const table = await csvTable(60, { sex: (row) => 'mmf'[row % 3], churned: yesOrNo, noise });
    expect(() => prepareTask(table, {})).toThrow(/Likely ones: "churned", "sex"/);
  });

  test('is not evident when two columns are named like one', async () => {
    const table = await csvTable(60, { class: (row) => row % 3, target: yesOrNo, noise });
    expect(() => prepareTask(table, {})).toThrow(/Choose the column to predict/);
  });

  test.each([
    ['one-class', '"yes"', () => 'yes'],
    ['empty-target', 'blank', () => null],
    ['continuous-target', 'Cut it', noise],
    ['continuous-target', 'Cut it', (row) => 18 + (row % 48)],
    ['too-many-classes', '600', (row) => `k${row % 600}`],
  ])('is refused as %s', async (code, text, y) => {
    await expect(taskOf(1200, { y })).rejects.toMatchObject(refusal(code, text));
  });

  test('may be many numbered classes, with a warning', async () => {
    const task = await taskOf(400, { y: (row) => 1 + (row % 40) });
    expect(task.problem.classes).toHaveLength(40);
    expect(task.notice('numeric-target').level).toBe('warning');
  });

  test('is cut into classes of equal size', async () => {
    const task = await taskOf(90, { y: (row) => (row * 7) % 90 }, { targetBins: 3 });
    expect(task.dataset.classes).toEqual(
      ['0 to 29', '30 to 59', '60 to 89'].map((label, index) => ({ label, rows: 30, least: 30 * index })),
    );
  });

  test.each([
    [(row) => (row < 70 ? 0 : row), [70, 15, 15]],
    [(row) => (row < 10 ? row : 99), [10, 90]],
  ])('keeps equal values together when it is cut', async (y, sizes) => {
    const task = await taskOf(100, { y }, { targetBins: 3 });
    expect(task.dataset.classes.map(({ rows }) => rows)).toEqual(sizes);
  });

  test('has the rarest class as the positive one, unless another is chosen', async () => {
    const columns = { y: (row) => (row % 5 ? 'fine' : 'stroke') };
    expect((await taskOf(60, columns)).dataset.positiveClass).toBe('stroke');
    expect((await taskOf(60, columns, { positiveClass: 'fine' })).dataset.positiveClass).toBe('fine');
    await expect(taskOf(60, columns, { positiveClass: 'Stroke' })).rejects.toMatchObject(
      refusal('unknown-class', 'Did you mean "stroke"?'),
    );
  });
});

describe('too little to go on', () => {
  test('rows without a label are left out, with the levels that only they have', async () => {
    const task = await taskOf(60, {
      y: (row) => (row < 4 ? null : yesOrNo(row)),
      kind: (row) => (row < 4 ? 'z' : 'pqr'[row % 3]),
    });
    expect(task.problem.rows).toBe(56);
    expect(task.problem.predictors[1].levels).toEqual(['q', 'r', 'p']);
    expect(task.notice('rows-without-label').message).toContain('4 rows');
  });

  test('small classes and small tables are kept and named', async () => {
    const task = await taskOf(25, { y: (row) => (row === 0 ? 'lone' : row < 4 ? 'rare' : 'usual') });
    expect(task.problem.classes).toEqual(['lone', 'rare', 'usual']);
    expect(task.notice('single-row-class').message).toContain('"lone"');
    expect(task.notice('rare-class').message).toContain('"rare"');
    expect(task.notice('few-rows').message).toContain('25 rows');
  });

  test('one row a class is refused', async () => {
    await expect(taskOf(2, {})).rejects.toMatchObject(refusal('too-few-rows', '2 rows'));
  });
});

describe('fold, group and time columns', () => {
  test('folds follow the values, and the column is no predictor', async () => {
    const task = await taskOf(60, { part: (row) => 30 - 10 * (row % 3) }, { foldColumn: 'part' });
    expect([...task.problem.folds.subarray(0, 4)]).toEqual([2, 1, 0, 2]);
    expect([task.column('part').role, task.predictors]).toEqual(['fold', ['noise']]);
  });

  test('a row with no group is a group of its own', async () => {
    const task = await taskOf(60, { farm: (row) => (row < 2 ? null : 'abcde'[row % 5]) }, { group: 'farm' });
    expect([...task.problem.groups.subarray(0, 8)]).toEqual([5, 6, 0, 1, 2, 3, 4, 0]);
    expect(task.notice('rows-without-group')).toBeDefined();
  });

  test('a row with no time is left out', async () => {
    const task = await taskOf(60, { when: (row) => (row === 1 ? null : day(row)) }, { time: 'when' });
    expect([...task.problem.times.subarray(0, 2)]).toEqual([18_262, 18_276]);
    expect(task.notice('rows-without-time').message).toContain('1 row ');
  });

  test('quarters are put in order, and other labels are refused', async () => {
    const { problem } = await taskOf(
      60,
      { when: (row) => ['2021Q1', '2020Q4', '2020Q3'][row % 3] },
      { time: 'when' },
    );
    expect(problem.times[0] > problem.times[1] && problem.times[1] > problem.times[2]).toBe(true);
    await expect(taskOf(60, { when: (row) => 'xyz'[row % 3] }, { time: 'when' })).rejects.toMatchObject(
      refusal('unordered-time', '"when"'),
    );
  });

  test.each([
    [{ ignore: ['nosie'] }, 'unknown-column', 'Did you mean "noise"?'],
    [{ group: '__proto__' }, 'unknown-column', 'The columns are'],
    [{ ignore: ['y'] }, 'conflicting-options', 'is the target'],
    [{ group: 'y' }, 'conflicting-options', 'both the target and the group'],
    [{ ignore: ['part'], keep: ['part'] }, 'conflicting-options', 'both kept and left out'],
    [{ foldColumn: 'part', time: 'noise' }, 'conflicting-options', 'already settles the folds'],
    [{ foldColumn: 'noise' }, 'too-many-folds', 'the group column'],
    [{ targetBins: 2 }, 'cannot-cut-target', 'Only numbers'],
  ])('%o is refused', async (options, code, text) => {
    await expect(taskOf(200, { part: (row) => row % 3 }, options)).rejects.toMatchObject(refusal(code, text));
  });
});

describe('the preview', () => {
  const columns = {
    row: (row) => row + 1,
    customer_id: (row) => row % 15,
    closed: (row) => (row % 4 ? day(row) : null),
    date_of_birth: day,
    created: day,
    stars: (row) => 3 - (row % 3),
    spent: noise,
    churn: (row) => (row % 7 ? 'no' : 'yes'),
  };

  test('offers targets, subjects and times before anything is chosen', async () => {
    const preview = previewTable(await csvTable(210, columns), {});
    expect(preview).toMatchObject({
      target: null,
      error: { code: 'no-target' },
      subject: { column: 'customer_id', subjects: 15 },
      timeColumns: ['created'],
    });
    expect(preview.candidates[0]).toEqual({
      name: 'churn',
      classCount: 2,
      classes: [
        { label: 'no', rows: 180 },
        { label: 'yes', rows: 30 },
      ],
      needsCutting: false,
    });
    expect(preview.candidates.at(-1)).toMatchObject({ name: 'spent', needsCutting: true });
    expect(preview.columns[0]).toMatchObject({ role: 'ignored', distinct: 210 });
    expect(preview.columns[5].levels).toEqual(['1', '2', '3']);
  });

  test('still offers the subject once the user has answered', async () => {
    const preview = previewTable(await csvTable(210, columns), { target: 'churn', sameSubjects: true });
    expect(preview).toMatchObject({ subject: { column: 'customer_id' }, error: null, positiveClass: 'yes' });
  });

  test('agrees with the run on any table and options, and neither crashes', async () => {
    const cell = fc.constantFrom('', '0', '1', '2.5', 'a', 'b', '2020-01-05');
    const column = fc.array(cell, { minLength: 1, maxLength: 7 });
    const name = fc.constantFrom('id', 'class', '__proto__', 'when', 'absent');
    const options = fc.record(
      {
        target: name,
        group: name,
        time: name,
        ignore: fc.array(name, { maxLength: 1 }),
        targetBins: fc.constant(2),
        asIs: fc.boolean(),
      },
      { requiredKeys: [] },
    );
    const rows = fc.integer({ min: 1, max: 40 });
    await fc.assert(
      fc.asyncProperty(
        fc.tuple(column, column, column, column),
        rows,
        options,
        async (cycles, length, chosen) => {
          const lines = Array.from({ length }, (_, row) => [
            ...cycles.map((cycle) => cycle[row % cycle.length]),
            row % 3,
          ]);
          const text = ['id,class,__proto__,when,x', ...lines].join('\n');
          const table = await tableFromText(text, 'table.csv', { header: true, skipRows: 0, delimiter: ',' });
          const preview = previewTable(table, chosen);
          if (preview.error) return void expect(() => settleTask(table, chosen)).toThrow(InputError);
          const { dataset, problem, holdout } = settleTask(table, chosen);
          expect(preview.holdout).toEqual(holdout);
          expect(preview.columns.map(({ role }) => role)).toEqual(dataset.columns.map(({ role }) => role));
          expect(new Set(problem.labels).size).toBe(problem.classes.length);
          expect(problem.times?.some(Number.isNaN) ?? false).toBe(false);
        },
      ),
      { numRuns: 300 },
    );
  });
});
