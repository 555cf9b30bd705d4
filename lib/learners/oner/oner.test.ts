import { expect, test } from 'vitest';
import { fitRaw, GAPPY, range, ruleLines, WEATHER } from '@/test/learner-tables';
import { nominal, numeric, problemOf } from '@/test/tables';
import { oner } from '.';

test('picks the outlook in the weather table, which gets 10 of 14 right', () => {
  expect(ruleLines(fitRaw(oner, WEATHER).describe())).toEqual([
    'outlook = sunny: no (5/2)',
    'outlook = overcast: yes (4/0)',
    'outlook = rainy: yes (5/2)',
  ]);
});

test("gives Weka's buckets and labels where cells are missing", () => {
  const model = fitRaw(oner, GAPPY.problem, GAPPY.training);
  const { rules } = model.describe();
  expect(rules.map(({ conditions, label }) => `${conditions.join(' and ')}: ${label}`)).toEqual([
    'a < 4.5: k0',
    'a ≥ 4.5 and a < 9.5: k1',
    'a ≥ 9.5 and a < 11.5: k0',
    'a ≥ 11.5 and a < 15.5: k1',
    'a ≥ 15.5 and a < 21.5: k2',
    'a ≥ 21.5: k1',
    'a is missing: k1',
  ]);
  expect(rules.reduce((sum, rule) => sum + rule.rows - rule.errors, 0)).toBe(83);
  expect([...model.predict(GAPPY.problem.predictors, GAPPY.test).labels]).toEqual([1, 1, 0, 2, 1, 0, 1]);
});

test('keeps a bucket open until one class has six rows in it', () => {
  const rulesFor = (labels) =>
    ruleLines(fitRaw(oner, problemOf([numeric('x', range(0, labels.length))], [...labels])).describe());
  expect(rulesFor('aaaaabbbbbb')).toEqual(['x is known: b (11/5)']);
  expect(rulesFor('aaaaaabbbbb')).toEqual(['x < 5.5: a (6/0)', 'x ≥ 5.5: b (5/0)']);
});

test('puts a bound between whole days on a day, and predicts by it', () => {
  const day = (cells) => ({ ...numeric('day', cells), type: 'date' });
  const model = fitRaw(oner, problemOf([day(range(0, 12).map((i) => 19_723 + 3 * i))], [...'aaaaaabbbbbb']));
  expect(ruleLines(model.describe())).toEqual(['day < 2024-01-18: a (6/0)', 'day ≥ 2024-01-18: b (6/0)']);
  expect([...model.predict([day([19_739, 19_740])]).labels]).toEqual([0, 1]);
});

test('answers for an unseen level or a first missing cell with the shares of all rows', () => {
  const column = nominal('x', [...'pqqq']);
  const { scores } = fitRaw(oner, problemOf([column], [...'abbb'])).predict([
    { ...column, codes: Int32Array.of(2, -1, 0) },
  ]);
  expect([...scores]).toEqual([0.25, 0.75, 0.25, 0.75, 1, 0]);
});

test('learns the same from a small sample of a long column as from those rows alone', () => {
  const cells = range(0, 400).map((row) => (row * 37) % 101);
  const labels = cells.map((cell) => Number(cell > 40));
  const sample = fitRaw(oner, problemOf([numeric('x', cells)], labels), range(0, 30));
  const alone = fitRaw(oner, problemOf([numeric('x', cells.slice(0, 30))], labels.slice(0, 30)));
  expect(sample.describe()).toEqual(alone.describe());
});
