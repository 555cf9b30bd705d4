import type { EncodedLearner } from '../types';
import { classify, fitClassifiers, type Classifier } from './classifier';

const GRID = ['rbf', 'linear'].flatMap((kernel) => [1, 0.1, 10, 100].map((C) => ({ kernel, C })));

export const svm: EncodedLearner<Classifier> = {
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
  holdsRows: true,
  cost({ trainingRows, testRows, columns, classes }) {
    const pairsOfRows = (trainingRows + 16 * classes) * (trainingRows + testRows);
    const cells = (trainingRows + testRows) * columns;
    return 2e-4 + pairsOfRows * (8e-10 + 3e-11 * columns) + 1e-8 * (cells + testRows * classes ** 2);
  },
  fit: (training, settings) => fitClassifiers(training, [settings])[0],
  predict: classify,
  predictGrid: (training, test) => fitClassifiers(training, GRID).map((state) => classify(state, test)),
};
