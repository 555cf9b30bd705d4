import { argMax } from '@/lib/core/statistics';
import type { Matrix } from '@/lib/table/types';
import { visitNearest } from './neighbours/nearest';
import { normaliseRows } from './probabilities';
import type { EncodedLearner, Prediction, Settings, Training } from './types';

const GRID = [5, 1, 3, 7, 11, 15, 21, 31].flatMap((k) =>
  ['uniform', 'distance'].map((weights) => ({ k, weights })),
);

/** The encoded training rows. */
type Examples = Pick<Training<Matrix>, 'input' | 'labels' | 'classCount'>;

/** One search, for the largest k, serves all the candidates. */
function predictAll(examples: Examples, test: Matrix, candidates: readonly Settings[]): Prediction[] {
  const { input, classCount, labels } = examples;
  const ballots = candidates.map((settings) => ({
    k: Math.min(Number(settings.k), input.rows),
    byDistance: settings.weights === 'distance',
    winners: new Int32Array(test.rows),
    votes: new Float64Array(test.rows * classCount),
  }));
  const most = Math.max(...ballots.map(({ k }) => k));
  const classes = new Int32Array(most);
  const closeness = new Float64Array(most);
  visitNearest(input, test, most, (row, neighbours, distances, start) => {
    for (let i = 0; i < most; i++) {
      classes[i] = labels[neighbours[start + i]];
      // As in scikit-learn, rows that equal the test row share all the weight.
      closeness[i] =
        distances[start] > 0 ? 1 / Math.sqrt(distances[start + i]) : Number(distances[start + i] === 0);
    }
    for (const { k, byDistance, winners, votes } of ballots) {
      for (let i = 0; i < k; i++) votes[row * classCount + classes[i]] += byDistance ? closeness[i] : 1;
      winners[row] = argMax(votes, row * classCount, classCount);
    }
  });
  return ballots.map(({ winners, votes }) => ({ labels: winners, scores: normaliseRows(votes, classCount) }));
}

export const knn: EncodedLearner<Examples & { settings: Settings }> = {
  id: 'knn',
  name: 'k-nearest neighbours',
  explanation:
    'Finds the training rows most similar to a row, five by default, and lets them vote on its class.',
  source: 'Cover and Hart (1967), Nearest neighbor pattern classification',
  paper: 'uddin',
  fixedSettings: { distance: 'Euclidean' },
  input: 'encoded',
  revision: 2,
  defaults: GRID[0],
  grid: GRID,
  sensitiveToScale: true,
  holdsRows: true,
  cost({ trainingRows, testRows, columns }) {
    // With few columns, most rows are passed over unseen.
    const scanned = trainingRows * testRows * Math.min(1, columns / 10);
    // A cell costs more once the rows outgrow the processor's cache.
    const aCell = 2.5e-11 + 3e-11 * Math.min(1, (trainingRows * columns) / 1.2e7);
    return (
      1e-4 +
      1e-6 * testRows +
      1e-8 * (trainingRows + testRows) * columns +
      scanned * (5e-11 + aCell * columns)
    );
  },
  fit: ({ input, labels, classCount }, settings) => ({ input, labels, classCount, settings }),
  predict: (state, test) => predictAll(state, test, [state.settings])[0],
  predictGrid: (training, test) => predictAll(training, test, GRID),
};
