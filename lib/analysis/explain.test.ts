import { expect, test } from 'vitest';
import { analyse, csvOf } from '@/test/analyses';
import { frameOf, nominal, numeric } from '@/test/tables';
import { explainCandidate } from './explain';
import { fitFinalModel } from './final-model';

const csv = csvOf(600, (random, row) => ({
  noise: random.normal(),
  signal: random.normal() + (row % 3 ? 0 : 2),
  colour: ['red', 'green', 'blue'][random.below(3)],
  class: row % 3 ? 'no' : 'yes',
}));

test("importance is of the user's own columns, on held-out rows", async () => {
  // A full tree fits its training rows through the noise too, so importance on those rows would not be near zero.
  const { importance } = explainCandidate(await analyse(csv), { algorithm: 'decision-tree', tuned: false });
  expect(importance.map(({ column }) => column).toSorted()).toEqual(['colour', 'noise', 'signal']);
  expect(importance[0].column).toBe('signal');
  expect(importance[0].drop).toBeGreaterThan(0.15);
  for (const { drop } of importance.slice(1)) expect(Math.abs(drop)).toBeLessThan(0.04);
});

test('the readable model is the one trained on all rows', async () => {
  const { model, trainingRows } = explainCandidate(await analyse(csv), { algorithm: 'c45', tuned: false });
  expect([model.kind, model.root.rows, trainingRows]).toEqual(['tree', 600, 600]);
});

test('a threshold moves the decision and leaves the probabilities alone', async () => {
  const analysis = await analyse(csv);
  const model = fitFinalModel(analysis, { algorithm: 'naive-bayes', tuned: false });
  const colour = nominal('colour', ['red', 'red', 'red'], analysis.task.problem.predictors[2].levels);
  // By Bayes' rule the chances of "yes" are about 0.01, 0.33 and 0.96.
  const frame = frameOf([numeric('noise', [0, 0, 0]), numeric('signal', [-1, 1, 3]), colour]);
  const labels = (threshold) =>
    Array.from(model.predict(frame, threshold).labels, (label) => analysis.task.problem.classes[label]);
  expect(labels(undefined)).toEqual(['no', 'no', 'yes']);
  expect(labels(0.1)).toEqual(['no', 'yes', 'yes']);
  expect(labels(0.9999)).toEqual(['no', 'no', 'no']);
  expect(model.predict(frame, 0.1).probabilities).toEqual(model.predict(frame).probabilities);
});
