import { argMax } from '@/lib/core/statistics';
import type { Matrix } from '@/lib/table/types';
import { findNearest } from './neighbours/nearest';
import type { Nearest } from './neighbours/nearest-kernel';
import { normaliseRows } from './probabilities';
import type { EncodedLearner, Prediction, Settings, Training } from './types';

const GRID = [5, 1, 3, 7, 11, 15, 21, 31].flatMap((k) =>
  ['uniform', 'distance'].map((weights) => ({ k, weights })),
);

/** The encoded training rows. */
type Examples = Pick<Training<Matrix>, 'input' | 'labels' | 'classCount'>;

function vote(
  { labels, classCount }: Examples,
  nearest: Nearest,
  k: number,
  byDistance: boolean,
): Prediction {
  const { neighbours, distances, length } = nearest;
  const winners = new Int32Array(neighbours.length / length);
  const votes = new Float64Array(winners.length * classCount);
  for (let row = 0, start = 0; row < winners.length; row++, start += length) {
    for (let at = start; at < start + k; at++) {
      // As in scikit-learn, rows that equal the test row share all the weight.
      votes[row * classCount + labels[neighbours[at]]] += !byDistance
        ? 1
        : distances[start] > 0
          ? 1 / Math.sqrt(distances[at])
          : Number(distances[at] === 0);
    }
    winners[row] = argMax(votes, row * classCount, classCount);
  }
  return { labels: winners, scores: normaliseRows(votes, classCount) };
}

/** One search, for the largest k, serves all the candidates. */
function predictAll(examples: Examples, test: Matrix, candidates: readonly Settings[]): Prediction[] {
  const ks = candidates.map(({ k }) => Math.min(Number(k), examples.input.rows));
  const measured = candidates.length > 1 || candidates[0].weights === 'distance';
  const nearest = findNearest(examples.input, test, Math.max(...ks), measured);
  return candidates.map(({ weights }, i) => vote(examples, nearest, ks[i], weights === 'distance'));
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
