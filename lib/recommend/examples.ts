import { deriveSeed } from '@/lib/core/random';
import { descendingRanks, mean } from '@/lib/core/statistics';
import type { Metric } from '@/lib/evaluation/types';
import type { MetaFeatures } from '@/lib/measures/types';
import { completedScores } from './coverage';
import type { CorpusDataset } from './types';

/** One dataset as the meta-feature models see it. */
export interface Example {
  family: string;
  features: MetaFeatures;
  /** One for each algorithm. */
  scores: number[];
}

export const FAMILY_FOLDS = 10;

/** The fold that holds a family out. It follows from the name alone, so no result can move it. */
export function foldOfFamily(family: string): number {
  return deriveSeed(0, 'family', family) % FAMILY_FOLDS;
}

export function examplesOf(
  corpus: readonly CorpusDataset[],
  algorithms: readonly string[],
  metric: Metric,
): Example[] {
  const scores = completedScores(corpus, algorithms, metric);
  return corpus.map(({ family, metaFeatures }, row) => ({
    family,
    features: metaFeatures,
    scores: scores[row],
  }));
}

/** The mean of the rows under weights that add up to 1. */
export function weightedMean(rows: readonly (readonly number[])[], weights: ArrayLike<number>): number[] {
  const total = rows[0].map(() => 0);
  rows.forEach((row, i) => {
    if (weights[i] > 0) for (let j = 0; j < row.length; j++) total[j] += weights[i] * row[j];
  });
  return total;
}

/** The baseline: each algorithm's mean rank, negated so that larger is better. */
export function averageRankMerits(examples: readonly Example[]): number[] {
  const ranks = examples.map((example) => descendingRanks(example.scores));
  return ranks[0].map((_, algorithm) => -mean(ranks.map((row) => row[algorithm])));
}
