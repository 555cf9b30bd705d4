import { argMax } from '@/lib/core/statistics';
import { countClasses } from '@/lib/table/rows';
import { normaliseRows } from '../probabilities';
import { predictionOf } from '../splitting/prediction';
import type { RawLearner } from '../types';
import { fitEvidence } from './evidence';

/** Turns each row's log-likelihoods into probabilities, in place. */
function toProbabilities(scores: Float64Array, classCount: number): Float64Array {
  for (let start = 0; start < scores.length; start += classCount) {
    const largest = scores[start + argMax(scores, start, classCount)];
    for (let at = start; at < start + classCount; at++) scores[at] = Math.exp(scores[at] - largest);
  }
  return normaliseRows(scores, classCount);
}

export const naiveBayes: RawLearner = {
  id: 'naive-bayes',
  name: 'Naive Bayes',
  explanation:
    'Weighs the evidence of each column as if the columns were independent, with a bell curve for each number. It needs few rows, but counts related columns twice and so is often too sure.',
  source: 'John and Langley (1995), Estimating continuous distributions in Bayesian classifiers',
  paper: 'smith',
  fixedSettings: { numbers: 'normal curves', smoothing: 'Laplace' },
  input: 'raw',
  revision: 1,
  defaults: {},
  cost: ({ trainingRows, testRows, columns, classes }) =>
    1e-4 + columns * (1e-5 + 3e-8 * trainingRows + 1.5e-8 * testRows * classes),

  fit(training) {
    const { classCount } = training;
    const logPriors = Array.from(countClasses(training.labels, classCount), (count) => Math.log(count + 1));
    const evidence = training.input.columns.map((column) => fitEvidence(column, training));
    return {
      predict({ columns, rows }) {
        const scores = new Float64Array(rows.length * classCount);
        for (let at = 0; at < scores.length; at++) scores[at] = logPriors[at % classCount];
        evidence.forEach((add, index) => add(columns[index], rows, scores));
        return predictionOf(toProbabilities(scores, classCount), classCount);
      },
    };
  },
};
