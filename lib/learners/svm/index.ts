import { once } from '@/lib/core/memo';
import type { Matrix } from '@/lib/table/types';
import type { EncodedLearner, Model, Settings, Training } from '../types';
import { fitCalibrators } from './calibration';
import { fitClassifiers } from './classifier';

const GRID = ['rbf', 'linear'].flatMap((kernel) => [1, 0.1, 10, 100].map((C) => ({ kernel, C })));

function fitAll(training: Training<Matrix>, candidates: readonly Settings[]): Model<Matrix>[] {
  const calibrators = once(() => fitCalibrators(training, candidates));
  return fitClassifiers(training, candidates).map((classify, index) => ({
    predict(test) {
      const prediction = classify(test);
      return { ...prediction, calibrate: once(() => calibrators()[index](prediction.scores, test)) };
    },
  }));
}

export const svm: EncodedLearner = {
  id: 'svm',
  name: 'Support vector machine',
  explanation:
    'Draws the boundary that leaves the widest gap between the classes. Its default kernel lets that boundary curve.',
  source: 'Cortes and Vapnik (1995), Support-vector networks',
  paper: 'uddin',
  fixedSettings: { 'RBF gamma': '1 / (columns × variance)', 'many classes': 'one against one' },
  input: 'encoded',
  revision: 2,
  defaults: GRID[0],
  grid: GRID,
  sensitiveToScale: true,
  givesMargins: true,
  cost({ trainingRows, testRows, columns, classes }) {
    const pairsOfRows = (trainingRows + 16 * classes) * (trainingRows + testRows);
    const cells = (trainingRows + testRows) * columns;
    return 2e-4 + pairsOfRows * (8e-10 + 3e-11 * columns) + 1e-8 * (cells + testRows * classes ** 2);
  },
  fit: (training, settings) => fitAll(training, [settings])[0],
  predictGrid: (training, test) => fitAll(training, GRID).map((model) => model.predict(test)),
};
