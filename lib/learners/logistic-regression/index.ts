import { argMax } from '@/lib/core/statistics';
import type { Matrix } from '@/lib/table/types';
import { presentClasses } from '../class-groups';
import { marginsOf } from '../linear/design';
import { normaliseRows } from '../probabilities';
import type { EncodedLearner, Names, Prediction, ReadableModel, Settings, Training } from '../types';
import { MOST_ITERATIONS } from './lbfgs';
import { solveLogistic, type Solution } from './objective';

const GRID = [1, 0.01, 0.1, 10, 100].map((C) => ({ C }));
const UNFINISHED = `Logistic regression stopped at its limit of ${MOST_ITERATIONS} iterations, so its fit is approximate.`;

export interface Logistic extends Solution {
  readonly classCount: number;
  /** The classes that have training rows, in the order of the hyperplanes. */
  readonly present: readonly number[];
}

export function predictLogistic(
  { hyperplanes, converged, present, classCount }: Logistic,
  test: Matrix,
): Prediction {
  const scores = new Float64Array(test.rows * classCount).fill(-Infinity);
  present.forEach((label, index) => {
    const margins =
      index < hyperplanes.length ? marginsOf(hyperplanes[index], test) : new Float64Array(test.rows);
    for (let row = 0; row < test.rows; row++) scores[row * classCount + label] = margins[row];
  });
  const labels = new Int32Array(test.rows);
  for (let row = 0, start = 0; row < test.rows; row++, start += classCount) {
    labels[row] = argMax(scores, start, classCount);
    const top = scores[start + labels[row]];
    for (let k = start; k < start + classCount; k++) scores[k] = Math.exp(scores[k] - top);
  }
  return { labels, scores: normaliseRows(scores, classCount), warnings: converged ? [] : [UNFINISHED] };
}

function describe({ hyperplanes, present }: Logistic, names: Names): ReadableModel {
  // As in scikit-learn, two classes are described by the log odds of the second.
  const [sign, shift] = present.length === 2 ? [-1, 1] : [1, 0];
  return {
    kind: 'coefficients',
    columns: [...names.columns],
    classes: hyperplanes.map(({ weights, intercept }, index) => ({
      label: names.classes[present[index + shift]],
      intercept: sign * intercept,
      weights: Array.from(weights, (weight) => sign * weight),
    })),
  };
}

function fitAll(
  { input, labels, classCount }: Training<Matrix>,
  candidates: readonly Settings[],
): Logistic[] {
  const { present, indices } = presentClasses(labels, classCount);
  const penalties = candidates.map(({ C }) => Number(C));
  const solutions =
    present.length > 1
      ? solveLogistic(input, indices, present.length, penalties)
      : penalties.map(() => ({ hyperplanes: [], converged: true }));
  return solutions.map((solution) => ({ classCount, present, ...solution }));
}

export const logisticRegression: EncodedLearner<Logistic> = {
  id: 'logistic-regression',
  name: 'Logistic regression',
  explanation:
    "Adds up the columns with a weight each and turns the sum into a probability. Its boundaries are straight, and its weights show each column's pull.",
  source: 'Cox (1958), The regression analysis of binary sequences',
  paper: 'uddin',
  fixedSettings: { penalty: 'L2', solver: 'L-BFGS', 'most iterations': MOST_ITERATIONS },
  input: 'encoded',
  revision: 3,
  defaults: GRID[0],
  grid: GRID,
  sensitiveToScale: true,
  cost: ({ trainingRows, testRows, columns, classes }) =>
    2e-4 + (trainingRows + testRows / 10) * (columns + 10) * (classes === 2 ? 1 : classes) * 1.3e-8,
  fit: (training, settings) => fitAll(training, [settings])[0],
  predict: predictLogistic,
  describe,
  predictGrid: (training, test) => fitAll(training, GRID).map((state) => predictLogistic(state, test)),
};
