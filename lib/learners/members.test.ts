// What the four learners on the smooth encoding must do beyond the contract.
import { describe, expect, test } from 'vitest';
import { createRandom } from '@/lib/core/random';
import { mean } from '@/lib/core/statistics';
import { fitLearner, predictFitted } from '@/lib/evaluation/fitting';
import { Stopwatch } from '@/lib/evaluation/stopwatch';
import { allRows } from '@/lib/table/rows';
import { frameOf, nominal, numeric, problemOf } from '@/test/tables';
import { stopEarly } from './early-stopping';
import { learnerById, LEARNERS } from './registry';

const MEMBERS = LEARNERS.filter(({ encoding }) => encoding === 'smooth').map(({ id }) => id);

/** `rowOf` gives a row's numbers and then its class. */
function generate(rows, rowOf, rest) {
  const random = createRandom(1);
  const cells = Array.from({ length: rows }, (_, row) => rowOf(random, row));
  const columnOf = (j) => cells.map((row) => row.at(j));
  const columns = cells[0]
    .slice(0, -1)
    .map((cell, j) => (typeof cell === 'string' ? nominal : numeric)(`x${j}`, columnOf(j)));
  return problemOf(columns, columnOf(-1), rest);
}

function fit(id, problem, rows = allRows(problem.rows)) {
  const learner = learnerById(id);
  const context = { problem, seed: 1, stopwatch: new Stopwatch() };
  return fitLearner(context, learner, frameOf(problem.predictors, rows), learner.defaults);
}

/** Trains on the first two thirds of the rows, and scores the others. */
function accuracyOf(id, problem) {
  const [rows, cut] = [allRows(problem.rows), (2 * problem.rows) / 3];
  const { labels } = predictFitted(
    fit(id, problem, rows.slice(0, cut)),
    frameOf(problem.predictors, rows.slice(cut)),
  );
  return mean(labels.map((label, i) => Number(label === problem.labels[cut + i])));
}

describe.each(MEMBERS)('%s', (id) => {
  test('learns from a category of 300 levels, most of which have no indicator', () => {
    const problem = generate(2400, (random) => {
      const level = random.below(300);
      return [`level ${level}`, random.normal(), level % 2];
    });
    expect(accuracyOf(id, problem)).toBeGreaterThan(0.95);
  });

  test('follows an effect that falls and rises again, despite an outlier', () => {
    const problem = generate(450, (random, row) => {
      const x = random.normal();
      return [row === 0 ? 1e12 : x, random.normal(), Math.abs(x) > 0.67];
    });
    expect(accuracyOf(id, problem)).toBeGreaterThan(0.93);
  });
});

test.each(MEMBERS.filter((id) => id !== 'additive-model'))(
  '%s finds two columns that only tell together',
  (id) => {
    const problem = generate(600, (random) => {
      const [a, b] = [random.normal(), random.normal()];
      return [a, b, random.normal(), a * b > 0];
    });
    expect(accuracyOf(id, problem)).toBeGreaterThan(0.9);
  },
);

test('the additive model finds a small difference between two like columns, among useless ones', () => {
  const problem = generate(600, (random) => {
    const [shared, gap] = [Math.exp(random.normal() / 2), 0.005 * random.normal()];
    return [shared, shared + gap, ...Array.from({ length: 8 }, random.normal), gap > 0];
  });
  expect(accuracyOf('additive-model', problem)).toBeGreaterThan(0.9);
});

test('extra trees cut evenly, so between two rows their probability runs along a line (Geurts et al., 2006)', () => {
  const problem = problemOf([numeric('x', [0, 10])], ['a', 'b']);
  const { scores } = predictFitted(fit('extra-trees', problem), frameOf([numeric('x', [0, 2, 5, 8, 10])]));
  // Three standard errors of 60 cuts.
  [0, 0.2, 0.5, 0.8, 1].forEach((share, row) =>
    expect(Math.abs(scores[2 * row + 1] - share)).toBeLessThan(0.2),
  );
});

test('boosting stops soon on noise, and repeated subjects do not keep it going if they are known as groups', () => {
  const subjectOf = (row) => {
    const own = createRandom(row % 100);
    return [own.normal(), own.normal(), own.normal(), own.below(2)];
  };
  const roundsOf = (rest) =>
    fit(
      'regularised-boosting',
      generate(500, (_, row) => subjectOf(row), rest),
    ).state.rounds;
  expect(roundsOf({ groups: allRows(500).map((row) => row % 100) })).toBeLessThan(60);
  expect(roundsOf()).toBeGreaterThan(200);
});

test('early stopping keeps the best stage, and waits longer after a long run', () => {
  const run = (lossAt) => {
    let stage = 0;
    const best = stopEarly({ most: 100, patience: 4, advance: () => lossAt(++stage), snapshot: () => stage });
    return [best.snapshot, stage];
  };
  expect(run((stage) => Math.abs(stage - 5))).toEqual([5, 11]);
  expect(run((stage) => Math.abs(stage - 51))).toEqual([51, 75]);
  expect(run((stage) => -stage)).toEqual([100, 100]);
  expect(run(() => NaN)[0]).toBe(4);
});
