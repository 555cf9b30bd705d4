import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pack, unpack } from '@/lib/core/plain-data';
import { crossValidate } from '@/lib/evaluation/cross-validation';
import { describeFitted, fitLearner, predictFitted, predictGrid } from '@/lib/evaluation/fitting';
import { Stopwatch } from '@/lib/evaluation/stopwatch';
import { planFolds } from '@/lib/evaluation/folds';
import { SCORERS } from '@/lib/evaluation/metrics';
import { takeRows } from '@/lib/table/rows';
import { frameOf, nominal, numeric, problemOf, randomProblem } from '@/test/tables';
import { LEARNERS } from './registry';

const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);
const contextOf = (problem) => ({ problem, seed: 7, stopwatch: new Stopwatch() });

/** As bytes, so that equal means equal to the bit. */
function answersOf(fitted, { predictors, classes }, frame) {
  const names = predictors.map(({ name }) => name);
  return Buffer.from(pack([predictFitted(fitted, frame), describeFitted(fitted, names, classes)])).toString(
    'base64',
  );
}

test('every learner, with each kind of setting, gives the same answers from its bytes in a fresh process', () => {
  const cases = [2, 3].flatMap((classes) => {
    const problem = randomProblem({ rows: 120, classes, missing: 0.1, signal: 1 });
    const [train, frame] = [range(0, 100), range(100, 120)].map((rows) => frameOf(problem.predictors, rows));
    return LEARNERS.flatMap((learner) => {
      // A grid's last member differs from its first in every setting.
      const last = learner.grid ? [{ ...learner.grid.at(-1), scaling: 'standard' }] : [];
      return [learner.defaults, ...last].map((settings) => ({
        fitted: fitLearner(contextOf(problem), learner, train, settings),
        frame,
      }));
    });
  });
  const saved = pack(cases);
  const answers = pack(cases.map(({ fitted, frame }) => predictFitted(fitted, frame)));
  expect(Buffer.compare(pack(cases), saved), 'predicting changed a state').toBe(0);
  const fresh = execFileSync(process.execPath, ['--import', 'tsx', 'test/predict-fitted.ts'], {
    input: saved,
  });
  expect(unpack(fresh)).toEqual(unpack(answers));
});

describe.each(LEARNERS.map((learner) => [learner.id, learner]))('%s', (_, learner) => {
  function fit(problem, rows, settings = learner.defaults) {
    const fitted = fitLearner(contextOf(problem), learner, frameOf(problem.predictors, rows), settings);
    return { fitted, predict: (frame) => predictFitted(fitted, frame) };
  }
  const validate = (problem, tuned = false) =>
    crossValidate(problem, planFolds(problem, { seed: 1 }), learner, { metric: 'accuracy', seed: 1, tuned });

  /** Fits on `rows`, predicts every row, and checks the answer's form. */
  function expectSound(problem, rows, frame = frameOf(problem.predictors)) {
    const { fitted, predict } = fit(problem, rows);
    const prediction = predict(frame);
    expect(answersOf(unpack(pack(fitted)), problem, frame)).toEqual(answersOf(fitted, problem, frame));
    const classCount = problem.classes.length;
    const seen = new Set(rows.map((row) => problem.labels[row]));
    expect(prediction.labels).toHaveLength(frame.rows.length);
    expect(prediction.scores).toHaveLength(frame.rows.length * classCount);
    expect(prediction.scores.every(Number.isFinite)).toBe(true);
    prediction.labels.forEach((label, row) => {
      // Laplace smoothing leaves naive Bayes a little belief in a class that it has not seen.
      if (learner.id !== 'naive-bayes') expect(seen).toContain(label);
      if (learner.givesMargins) return;
      const own = prediction.scores.subarray(row * classCount, (row + 1) * classCount);
      expect(Math.min(...own)).toBeGreaterThanOrEqual(0);
      expect(own.reduce((total, share) => total + share)).toBeCloseTo(1, 5);
      expect(own[label]).toBeGreaterThanOrEqual(Math.max(...own) - 1e-6);
    });
    return prediction;
  }

  test.each([2, 4])('learns %i clear classes, with missing cells, and its scores rank them', (classes) => {
    const answers = validate(randomProblem({ rows: 240, classes, signal: 5, missing: 0.03 }));
    expect(SCORERS.accuracy(answers)).toBeGreaterThan(0.88);
    expect(SCORERS.auc(answers)).toBeGreaterThan(0.9);
  });

  test('learns from a nominal column alone', () => {
    const cells = range(0, 90).map((row) => 'abc'[row % 3]);
    expect(SCORERS.accuracy(validate(problemOf([nominal('x', cells)], cells)))).toBe(1);
  });

  test.each(learner.grid ? [false, true] : [false])(
    'scores at chance on random labels with a many-level category (tuned: %s)',
    (tuned) => {
      const noise = randomProblem({ rows: 400, numbers: 1, categories: 0, signal: 0 });
      const levels = nominal(
        'many',
        range(0, 400).map((row) => `level ${row % 57}`),
      );
      // Three standard errors of 400 coin tosses. Encoding on all rows would give about 0.65.
      expect(
        SCORERS.accuracy(validate({ ...noise, predictors: [...noise.predictors, levels] }, tuned)),
      ).toBeLessThan(0.575);
    },
  );

  test('gives sound answers on any small table', () => {
    const shape = fc.record({
      rows: fc.integer({ min: 5, max: 40 }),
      numbers: fc.integer({ min: 0, max: 5 }),
      categories: fc.integer({ min: 1, max: 3 }),
      classes: fc.integer({ min: 2, max: 5 }),
      missing: fc.constantFrom(0, 0.3, 1),
      signal: fc.constantFrom(0, 2),
      seed: fc.nat(),
    });
    fc.assert(
      fc.property(shape, fc.integer({ min: 1, max: 40 }), (options, trainingRows) => {
        expectSound(randomProblem(options), range(0, Math.min(trainingRows, options.rows)));
      }),
      { numRuns: 25 },
    );
  });

  test('takes one row, one class, constant columns and huge numbers', () => {
    const columns = [
      numeric('same', [1, 1, 1, 1, 1, 1]),
      numeric('huge', [1e39, -1e300, 0, 1e300, 5e-324, 3]),
    ];
    const problem = problemOf(columns, [...'abbaba']);
    for (const rows of [[1], [1, 2, 4], [2, 4, 5], range(0, 6)]) expectSound(problem, rows);
  });

  test('takes a level that it has never seen', () => {
    for (const classes of [2, 3]) {
      const problem = randomProblem({ rows: 60, numbers: 1, classes });
      const [numbers, category] = problem.predictors;
      const unseen = { ...category, codes: category.codes.map(() => category.levels.length) };
      expectSound(problem, range(0, 60), frameOf([numbers, unseen]));
    }
  });

  test('repeats itself, leaves its input alone, and is not disturbed by other fits', () => {
    const problem = randomProblem({ classes: 3, missing: 0.1 });
    const before = structuredClone(problem);
    const model = fit(problem, range(0, 150));
    const first = model.predict(frameOf(problem.predictors));
    fit(randomProblem({ rows: 300, numbers: 7, seed: 2 }), range(0, 300));
    for (const again of [model, fit(problem, range(0, 150))]) {
      const { labels, scores } = again.predict(frameOf(problem.predictors));
      expect({ labels, scores }).toEqual({ labels: first.labels, scores: first.scores });
    }
    expect(problem).toEqual(before);
  });

  test('answers for a row whatever other rows are asked about', () => {
    const problem = randomProblem({ classes: 3, missing: 0.1, signal: 1 });
    const model = fit(problem, range(0, 150));
    const all = model.predict(frameOf(problem.predictors));
    const some = model.predict(frameOf(problem.predictors, range(171, 190)));
    expect(some.labels).toEqual(all.labels.slice(171, 190));
    some.scores.forEach((score, i) => expect(score).toBeCloseTo(all.scores[171 * 3 + i], 5));
  });

  test('learns nothing from rows outside its training frame', () => {
    const problem = randomProblem({ missing: 0.1, signal: 1 });
    const spoil = (column) =>
      column.values
        ? { ...column, values: column.values.map((value, row) => (row < 160 ? value : row * 1.37)) }
        : column;
    const spoilt = {
      ...problem,
      predictors: problem.predictors.map(spoil),
      labels: problem.labels.map((label, row) => (row < 120 ? label : 0)),
    };
    const [clean, other] = [problem, spoilt].map((each) =>
      fit(each, range(0, 120)).predict(frameOf(each.predictors, range(120, 160))),
    );
    expect(other.scores).toEqual(clean.scores);
  });

  test('keeps nothing of the rows outside its training frame', () => {
    const problem = randomProblem({ rows: 4000, signal: 1 });
    const alone = takeRows(problem, Int32Array.from(range(0, 60)));
    const [inLarge, inSmall] = [problem, alone].map((each) => pack(fit(each, range(0, 60)).fitted));
    expect(Buffer.compare(inLarge, inSmall)).toBe(0);
  });

  test('costs more for more rows', () => {
    const cost = (trainingRows) => learner.cost({ trainingRows, testRows: 100, columns: 10, classes: 3 });
    expect(cost(100)).toBeGreaterThan(0);
    expect(cost(100_000)).toBeGreaterThan(cost(1000));
  });

  if (learner.grid) {
    test('its grid starts with the default, and shared work gives what separate fits give', () => {
      expect(learner.grid[0]).toEqual(learner.defaults);
      const problem = randomProblem({ rows: 260, classes: 3, signal: 1 });
      const split = {
        train: frameOf(problem.predictors, range(0, 160)),
        test: frameOf(problem.predictors, range(160, 260)),
      };
      const shared = predictGrid(contextOf(problem), learner, split, 'min-max');
      expect(shared).toHaveLength(learner.grid.length);
      learner.grid.forEach((settings, index) => {
        const { labels } = fit(problem, range(0, 160), settings).predict(split.test);
        // Solvers that start warm stop at slightly other points.
        expect(labels.filter((label, row) => label !== shared[index].labels[row]).length).toBeLessThanOrEqual(
          2,
        );
      });
    });
  }
});
