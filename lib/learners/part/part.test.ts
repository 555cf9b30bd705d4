import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitRaw, GAPPY, range, rounded, ruleLines } from '@/test/learner-tables';
import { trainingOf } from '@/test/matrices';
import { frameOf, numeric, problemOf, randomProblem } from '@/test/tables';
import { part } from '.';
import { Selector } from '../c45/selection';
import { findRule } from './partial-tree';

test("gives Weka's rules and probabilities where cells are missing", () => {
  const model = fitRaw(part, GAPPY.problem, GAPPY.training);
  expect(ruleLines(model.describe())).toEqual([
    'a > 11 and c = q: k2 (26.56/4.98)',
    'c = q: k1 (33.08/5.08)',
    'a > 11 and b ≤ 2.2: k1 (30.48/3.95)',
    'b ≤ 2.2: k0 (34.31/6.71)',
    'a > 9: k2 (14.19/3.95)',
    ': k1 (11.38/2.63)',
  ]);
  expect(rounded(model.predict(GAPPY.problem.predictors, GAPPY.test).scores, 3)).toEqual([
    0.032, 0.87, 0.098, 0.057, 0.483, 0.459, 0.008, 0.847, 0.145, 0.171, 0.107, 0.722, 0.591, 0.36, 0.049,
    0.489, 0.432, 0.079, 0.113, 0.074, 0.813,
  ]);
});

test('shows only the tightest bound on each side of a number', () => {
  const problem = problemOf(
    [numeric('x', range(0, 180))],
    range(0, 180).map((row) => Math.floor(row / 30) % 2),
  );
  const model = fitRaw(part, problem);
  expect(model.predict(problem.predictors).labels).toEqual(problem.labels);
  for (const { conditions } of model.describe().rules) {
    expect(new Set(conditions.map((condition) => condition.slice(0, 3))).size).toBe(conditions.length);
  }
});

test('shares out every training row among its rules, and ends with one that takes any row', () => {
  const shape = fc.record({
    rows: fc.integer({ min: 10, max: 300 }),
    classes: fc.integer({ min: 2, max: 5 }),
    missing: fc.constantFrom(0, 0.05, 0.4),
    seed: fc.nat(),
  });
  fc.assert(
    fc.property(shape, (options) => {
      const { rules } = fitRaw(part, randomProblem({ ...options, categories: 2, signal: 1 })).describe();
      const covered = rules.reduce((sum, rule) => sum + rule.rows, 0);
      expect(Math.abs(covered - options.rows)).toBeLessThanOrEqual(0.005 * rules.length);
      expect(rules.at(-1).conditions).toEqual([]);
    }),
    { numRuns: 40 },
  );
});

test.each([0, 0.1])(
  'remembered histograms give the rules that fresh ones give, with %d of cells missing',
  (missing) => {
    const { predictors, labels } = randomProblem({
      rows: 900,
      numbers: 2,
      categories: 10,
      classes: 3,
      missing,
      signal: 0.5,
    });
    const [remembered, fresh] = [true, false].map((remembers) => {
      const selector = new Selector(trainingOf(frameOf(predictors), labels), remembers);
      const rules = [];
      for (let end = labels.length; end > 0;) {
        const { conditions, reach, tally } = findRule(selector, { start: 0, end });
        rules.push(JSON.stringify([conditions, tally]));
        end = selector.stack.remove(conditions, reach, end);
      }
      return rules;
    });
    expect(fresh.length).toBeGreaterThan(20);
    expect(remembered).toEqual(fresh);
  },
);
