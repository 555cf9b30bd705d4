import { InputError } from '@/lib/core/errors';
import { additiveModel } from './additive-model';
import { c45 } from './c45';
import { decisionTree } from './decision-tree';
import { extraTrees } from './extra-trees';
import { gradientBoosting } from './gradient-boosting';
import { ibk } from './ibk';
import { kernelDensity } from './kernel-density';
import { knn } from './knn';
import { logisticRegression } from './logistic-regression';
import { naiveBayes } from './naive-bayes';
import { neuralNetwork } from './neural-network';
import { oner } from './oner';
import { part } from './part';
import { randomForest } from './random-forest';
import { regularisedBoosting } from './regularised-boosting';
import { svm } from './svm';
import type { AlgorithmInfo, Learner } from './types';

/** Smith's six, Uddin's five, then the rest. The order sets each algorithm's colour. */
export const LEARNERS: readonly Learner[] = [
  ibk,
  c45,
  part,
  naiveBayes,
  oner,
  kernelDensity,
  decisionTree,
  randomForest,
  svm,
  logisticRegression,
  knn,
  gradientBoosting,
  extraTrees,
  regularisedBoosting,
  additiveModel,
  neuralNetwork,
];

/** Plain data, for pages. */
export const ALGORITHMS: AlgorithmInfo[] = LEARNERS.map(
  ({ id, name, explanation, source, paper, fixedSettings }) => ({
    id,
    name,
    explanation,
    source,
    paper,
    fixedSettings,
  }),
);

export function learnerById(id: string): Learner {
  const learner = LEARNERS.find((candidate) => candidate.id === id);
  if (learner) return learner;
  const known = LEARNERS.map((candidate) => candidate.id).join(', ');
  throw new InputError('unknown-algorithm', `There is no algorithm "${id}". Choose from: ${known}.`);
}
