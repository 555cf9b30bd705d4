import { describe, expect, test } from 'vitest';
import { learnerById } from '@/lib/learners/registry';
import { benchmark, csvOf } from '@/test/analyses';
import { candidatesOf } from './candidates';

describe('imbalance', () => {
  // One row in twenty is a case, 1.5 standard deviations up: the best balanced accuracy is Φ(0.75) = 0.77.
  const rare = csvOf(3000, (random, row) => ({
    dose: random.normal() + (row % 20 ? 0 : 1.5),
    class: row % 20 ? 'well' : 'ill',
  }));

  test('balanced accuracy is the default, and decisions go against the priors', async () => {
    const { evaluation, notices, results } = await benchmark(rare, {
      algorithms: ['logistic-regression', 'svm'],
    });
    expect(evaluation).toMatchObject({
      metric: 'balanced-accuracy',
      baseline: { accuracy: 0.95, balancedAccuracy: 0.5, auc: 0.5 },
    });
    expect(notices.map(({ code }) => code)).toContain('imbalanced-classes');
    expect(Math.abs(results[0].score - 0.77)).toBeLessThan(0.05);
    expect(results[1].score).toBeGreaterThan(0.55);
  });

  test('accuracy, when asked for, misses nearly every case', async () => {
    const { results } = await benchmark(rare, { algorithms: ['logistic-regression'], metric: 'accuracy' });
    expect(results[0].accuracy).toBeGreaterThan(0.94);
    expect(results[0].balancedAccuracy).toBeLessThan(0.6);
  });

  test('tuning serves the metric', async () => {
    const { results } = await benchmark(rare, { algorithms: ['decision-tree'], tune: true });
    expect(results.map(({ tuned }) => tuned)).toEqual([false, true]);
    expect(results[0].score).toBeLessThan(0.63);
    expect(results[1].score).toBeGreaterThan(0.68);
    expect(results[1].foldSettings).toHaveLength(5);
  });
});

describe('repeated subjects', () => {
  // Each customer has a habit and a height of their own, and nothing carries over to another customer.
  let customer;
  const visits = csvOf(600, (random, row) => {
    if (row % 6 === 0) customer = { height: random.normal(), class: random.below(2) ? 'buys' : 'leaves' };
    return { customer_id: `C${Math.floor(row / 6)}`, spend: random.normal(), ...customer };
  });

  test('are kept in one fold by default, tuned or not', async () => {
    const { evaluation, results, verdict } = await benchmark(visits, {
      algorithms: ['decision-tree'],
      tune: true,
    });
    expect(evaluation.scheme).toBe('grouped');
    for (const { accuracy } of results) expect(accuracy).toBeLessThan(0.65);
    expect(verdict.sentence).toMatch(/^Nothing clearly beats/);
  });

  test('are shuffled when the same subjects are to be predicted', async () => {
    const { evaluation, results } = await benchmark(visits, {
      algorithms: ['decision-tree'],
      sameSubjects: true,
    });
    expect(evaluation.scheme).toBe('stratified');
    expect(results[0].accuracy).toBeGreaterThan(0.8);
  });
});

describe('time', () => {
  // Each week has its own usual outcome, so the past says nothing of the future.
  let usual;
  const days = csvOf(700, (random, row) => {
    if (row % 7 === 0) usual = random.below(2);
    const day = new Date(Date.UTC(2020, 0, 1 + row)).toISOString().slice(0, 10);
    return { day, load: row + random.fraction(), class: usual ? 'late' : 'on time' };
  });

  test('shuffled folds flatter', async () => {
    const { results } = await benchmark(days, {
      algorithms: ['decision-tree'],
      shuffle: true,
      keep: ['load'],
    });
    expect(results[0].accuracy).toBeGreaterThan(0.8);
  });

  test('forward folds test only later rows', async () => {
    const { evaluation, results } = await benchmark(days, {
      algorithms: ['decision-tree'],
      keep: ['load'],
      time: 'day',
    });
    expect(evaluation).toMatchObject({ scheme: 'forward', testRows: 700 - Math.floor(700 / 6) });
    expect(results[0].accuracy).toBeLessThan(0.62);
  });
});

test('tuning tries standardised columns, where one far value would squash a min-max scale', async () => {
  const squashed = csvOf(300, (random, row) => ({
    signal: row % 100 === 7 ? 60 : random.normal() + 3 * (row % 2),
    ...Object.fromEntries([1, 2, 3].map((j) => [`noise${j}`, random.fraction()])),
    class: row % 2 ? 'b' : 'a',
  }));
  const { results } = await benchmark(squashed, { algorithms: ['knn'], tune: true });
  expect(results[1].settings.scaling).toBe('standard');
  expect(results[1].accuracy).toBeGreaterThan(results[0].accuracy);
});

test('only algorithms with a grid are tuned, and an unknown one is named', () => {
  const tuned = candidatesOf({ tune: true }).filter((candidate) => candidate.tuned);
  expect(tuned.map(({ algorithm }) => learnerById(algorithm).grid.length).sort((a, b) => a - b)).toEqual([
    4, 5, 8, 8, 12, 16,
  ]);
  expect(() => candidatesOf({ algorithms: ['xgboost'] })).toThrow(/"xgboost".*gradient-boosting/);
});
