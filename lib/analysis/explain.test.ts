import { expect, test } from 'vitest';
import { analyse, csvOf, modelOf } from '@/test/analyses';
import { explainModel } from './explain';

const csv = csvOf(600, (random, row) => ({
  noise: random.normal(),
  signal: random.normal() + (row % 3 ? 0 : 2),
  colour: ['red', 'green', 'blue'][random.below(3)],
  class: row % 3 ? 'no' : 'yes',
}));

async function explain(algorithm, options = {}) {
  const analysis = await analyse(csv, options);
  return explainModel(analysis, await modelOf(analysis, algorithm));
}

test('a blend has importance too, and a rise in log loss counts as a drop', async () => {
  const { importance, model } = await explain('blend', {
    algorithms: ['blend', 'knn', 'c45'],
    metric: 'log-loss',
  });
  expect([importance[0].column, model]).toEqual(['signal', null]);
  expect(importance[0].drop).toBeGreaterThan(0.2);
});

test("importance is of the user's own columns, on held-out rows", async () => {
  // A full tree fits its training rows through the noise too, so importance on those rows would not be near zero.
  const { importance } = await explain('decision-tree');
  expect(importance.map(({ column }) => column).toSorted()).toEqual(['colour', 'noise', 'signal']);
  expect(importance[0].column).toBe('signal');
  expect(importance[0].drop).toBeGreaterThan(0.15);
  for (const { drop } of importance.slice(1)) expect(Math.abs(drop)).toBeLessThan(0.04);
});

test('the readable model is the one trained on all rows', async () => {
  const { model, trainingRows } = await explain('c45');
  expect([model.kind, model.root.rows, trainingRows]).toEqual(['tree', 600, 600]);
});
