import { argMax } from '@/lib/core/statistics';
import { countClasses } from '@/lib/table/rows';
import { normaliseRows } from '../probabilities';
import { predictionOf } from '../splitting/prediction';
import type { RawLearner } from '../types';
import { fitEvidence, weighEvidence, type Evidence } from './evidence';

interface Beliefs {
  /** By class. */
  readonly logPriors: readonly number[];
  /** By column. */
  readonly evidence: readonly Evidence[];
}

/** Turns each row's log-likelihoods into probabilities, in place. */
function toProbabilities(scores: Float64Array, classCount: number): Float64Array {
  for (let start = 0; start < scores.length; start += classCount) {
    const largest = scores[start + argMax(scores, start, classCount)];
    for (let at = start; at < start + classCount; at++) scores[at] = Math.exp(scores[at] - largest);
  }
  return normaliseRows(scores, classCount);
}

export const naiveBayes: RawLearner<Beliefs> = {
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

  fit: (training) => ({
    logPriors: Array.from(countClasses(training.labels, training.classCount), (count) => Math.log(count + 1)),
    evidence: fitEvidence(training),
  }),
  predict({ logPriors, evidence }, input) {
    const classCount = logPriors.length;
    const scores = weighEvidence(logPriors, evidence, input);
    return predictionOf(toProbabilities(scores, classCount), classCount);
  },
};
