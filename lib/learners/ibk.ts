import { argMax } from '@/lib/core/statistics';
import {
  keepInstances,
  surroundingsCost,
  TIE_FACTOR,
  visitSurroundings,
  type Instances,
} from './neighbours/mixed-distance';
import { normaliseRows } from './probabilities';
import type { RawLearner } from './types';

export const ibk: RawLearner<Instances> = {
  id: 'ibk',
  name: 'IBk',
  explanation:
    'Gives a row the class of the most similar training row. Where several are equally close, they vote.',
  source: 'Aha, Kibler and Albert (1991), Instance-based learning algorithms',
  paper: 'smith',
  fixedSettings: { k: 1, distance: 'Euclidean, on scaled ranges' },
  input: 'raw',
  revision: 1,
  defaults: {},
  holdsRows: true,
  cost: surroundingsCost,
  fit: keepInstances,
  predict(instances, test) {
    const { classCount } = instances;
    const labels = new Int32Array(test.rows.length);
    const votes = new Float64Array(labels.length * classCount);
    visitSurroundings(instances, test, 0, (row, { nearest, weigh }) => {
      const limit = nearest.reduce((a, b) => Math.min(a, b)) * TIE_FACTOR;
      for (let k = 0; k < classCount; k++) {
        if (nearest[k] <= limit) votes[row * classCount + k] = weigh(k, limit, 0);
      }
      labels[row] = argMax(votes, row * classCount, classCount);
    });
    return { labels, scores: normaliseRows(votes, classCount) };
  },
};
