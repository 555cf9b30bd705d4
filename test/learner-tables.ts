import { allRows, gatherInts } from '@/lib/table/rows';
import { frameOf, nominal, numeric, problemOf } from './tables';

export const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);

/** A learner with its state at hand. */
export function fitModel(learner, training, settings = learner.defaults) {
  const state = learner.fit(training, settings);
  return {
    predict: (input) => learner.predict(state, input),
    describe: (names) => learner.describe(state, names),
  };
}

/** Fits a raw learner on some rows of a problem, or on all. */
export function fitRaw(learner, problem, rows = allRows(problem.rows)) {
  const input = frameOf(problem.predictors, rows);
  const labels = gatherInts(problem.labels, input.rows);
  const model = fitModel(learner, { input, labels, classCount: problem.classes.length, seed: 1 });
  return {
    predict: (columns, testRows) => model.predict(frameOf(columns, testRows)),
    describe: () =>
      model.describe({ columns: problem.predictors.map(({ name }) => name), classes: problem.classes }),
  };
}

export const rounded = (values, digits) => Array.from(values, (value) => Number(value.toFixed(digits)));

/** A rule list as lines of text. */
export const ruleLines = ({ rules }) =>
  rules.map(
    ({ conditions, label, rows, errors }) => `${conditions.join(' and ')}: ${label} (${rows}/${errors})`,
  );

/** Quinlan's weather table (C4.5: Programs for Machine Learning, 1993, figure 2-1), in Witten and Frank's order. */
export const WEATHER = problemOf(
  [
    nominal(
      'outlook',
      [...'ssorrrossrsoor'].map((letter) => ({ s: 'sunny', o: 'overcast', r: 'rainy' })[letter]),
    ),
    numeric('temperature', [85, 80, 83, 70, 68, 65, 64, 72, 69, 75, 75, 72, 81, 71]),
    numeric('humidity', [85, 90, 86, 96, 80, 70, 65, 95, 70, 80, 70, 90, 75, 91]),
    nominal(
      'windy',
      [...'01000110001101'].map((digit) => String(digit === '1')),
    ),
  ],
  [...'nnyyynynyyyyyn'].map((letter) => (letter === 'y' ? 'yes' : 'no')),
);

/** Three noisy classes with missing cells in every column. The tests quote what Weka 3.6.14 makes of it. */
export const GAPPY = (() => {
  const rows = range(0, 163).map((i) => {
    const [a, b, c] = [(i * 37) % 23, ((i * 53) % 31) / 10, 'pqr'[((i * 7) % 5) % 3]];
    const label = (Number(a > 11) + Number(c === 'q' || b > 2.2) + Number(i % 9 === 4)) % 3;
    return { a: i % 11 === 3 ? null : a, b: i % 13 === 5 ? null : b, c: i % 17 === 7 ? null : c, label };
  });
  const cells = (name) => rows.map((row) => row[name]);
  const predictors = [
    numeric('a', cells('a')),
    numeric('b', cells('b')),
    nominal('c', cells('c'), [...'pqr']),
  ];
  const problem = problemOf(predictors, cells('label'), {
    classes: ['k0', 'k1', 'k2'],
    labels: Int32Array.from(cells('label')),
  });
  return { problem, training: range(0, 150), test: range(156, 163) };
})();
