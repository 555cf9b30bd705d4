import { describe, expect, test } from 'vitest';
import { noise, taskOf } from '@/test/csv-table';

const scattered = (row) => 10_000 + ((row * 7919) % 100_003);

describe('left out as an identifier', () => {
  test.each([
    ['a code with one accidental repeat', 'ref', (row) => `c:${scattered(row || 1)}`],
    ['scattered numbers named as an id', 'CustomerID', scattered],
    ['an id glued to its noun', 'ptid', scattered],
    ['an invoice number', 'invoice no.', scattered],
    ['a counter under any name', 'v1', (row) => row + 500],
    ['a counter with gaps', 'v1', (row) => row + 9 * Math.floor(row / 10)],
    ['shuffled row numbers', 'v1', (row) => (row * 37) % 200],
  ])('%s', async (_, name, cell) => {
    const task = await taskOf(200, { [name]: cell });
    expect(task.predictors).toEqual(['noise']);
    expect(task.column(name)).toMatchObject({
      role: 'ignored',
      reason: expect.stringContaining('Identifier'),
    });
    expect(task.notice('identifier-column').columns).toEqual([name]);
  });

  test('a row number in a file sorted by class, also when half the rows have no label', async () => {
    const task = await taskOf(200, {
      n: (row) => row + 1,
      y: (row) => (row % 2 ? null : row < 100 ? 'a' : 'b'),
    });
    expect(task.predictors).toEqual(['noise']);
  });
});

describe('kept as a measurement', () => {
  test.each([
    ['whole numbers that all differ', 'Area', scattered],
    ['a measurement that the file is sorted by', 'days', (row) => row * 7 + (row % 3)],
    ['a name that merely ends in "id"', 'amount_paid', scattered],
    ['a count', 'number_of_visits', scattered],
    ['a rank', 'rank', (row) => (row * 37) % 200],
    ['decimals named like an id', 'id_score', noise],
  ])('%s', async (_, name, cell) => {
    expect((await taskOf(200, { [name]: cell })).predictors).toEqual(['noise', name]);
  });
});

const useless = {
  id: (row) => row + 1,
  blank: () => null,
  same: () => 'x',
  comment: (row) => `this is what the caller said on occasion ${scattered(row)} about it`,
};

test('empty and constant columns each get their own notice', async () => {
  const task = await taskOf(100, useless);
  expect(task.predictors).toEqual(['noise', 'comment']);
  expect(task.notice('empty-column').columns).toEqual(['blank']);
  expect(task.notice('constant-column').columns).toEqual(['same']);
});

test('one value among blanks is a flag, not a constant', async () => {
  expect((await taskOf(100, { ticked: (row) => (row % 3 ? null : 'x') })).predictors).toContain('ticked');
});

test('keep overrules a rule', async () => {
  const task = await taskOf(100, useless, { keep: ['id', 'comment'], ignore: ['noise'] });
  expect(task.problem.predictors.map(({ name, type }) => [name, type])).toEqual([
    ['id', 'numeric'],
    ['comment', 'text'],
  ]);
});

test('as it is, every column is a predictor', async () => {
  expect((await taskOf(100, useless, { asIs: true })).predictors).toEqual(['noise', ...Object.keys(useless)]);
});

test('a table with nothing left to predict from says what was left out', async () => {
  await expect(taskOf(100, { id: useless.id }, { ignore: ['noise'] })).rejects.toMatchObject({
    code: 'no-predictor',
    message: expect.stringContaining('"id"'),
  });
});

test.each([
  ['index', 'that restarts', (row) => (row < 160 ? row : row - 160), 'ignored'],
  ['Unnamed: 0', 'that restarts and was shuffled', (row) => ((row * 37) % 200) % 160, 'ignored'],
  ['Zeile', 'that restarts from 0', (row) => (row < 160 ? row : row - 160), 'ignored'],
  ['hour', 'that goes round', (row) => row % 24, 'predictor'],
  ['index', 'that is a grade', (row) => (row * 7) % 6, 'predictor'],
])('a column %s %s', async (name, _, cell, role) => {
  expect((await taskOf(200, { [name]: cell })).column(name).role).toBe(role);
});
