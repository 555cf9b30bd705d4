import { orChance, SCORE_OF, type Metric } from '@/lib/evaluation/types';
import { LEARNERS } from '@/lib/learners/registry';
import type { CorpusDataset, ImportedScores } from './types';

export type AlgorithmSet = 'smith' | 'uddin' | 'all';

export const ALGORITHM_SETS: Record<AlgorithmSet, string[]> = {
  smith: LEARNERS.filter((learner) => learner.paper === 'smith').map((learner) => learner.id),
  uddin: LEARNERS.filter((learner) => learner.paper === 'uddin').map((learner) => learner.id),
  all: LEARNERS.map((learner) => learner.id),
};

export const scoreKey = (metric: Metric) => SCORE_OF[metric] as 'accuracy' | 'balancedAccuracy' | 'auc';

/** Ours at its defaults, or an imported one. */
export function resultOf(dataset: CorpusDataset, id: string): ImportedScores | undefined {
  return dataset.results[id] ?? dataset.imported?.[id];
}

/** Those of our algorithms that have a result on the dataset. */
export function ranOn(dataset: CorpusDataset, algorithms: readonly string[]): string[] {
  return algorithms.filter((id) => id in dataset.results);
}

/** Each algorithm's score at its defaults; all must have run. An undefined AUC counts as chance. */
export function scoresOf(
  dataset: CorpusDataset,
  algorithms: readonly string[],
  metric: Metric = 'accuracy',
): number[] {
  return algorithms.map((id) => orChance(resultOf(dataset, id)?.[scoreKey(metric)]));
}

/** Smith's relative performance: 1 for the best score and 0 for the worst; 1 for all when all tie. */
export function relativePerformance(scores: readonly number[]): number[] {
  const [worst, best] = [Math.min(...scores), Math.max(...scores)];
  return scores.map((score) => (best > worst ? (score - worst) / (best - worst) : 1));
}

/** The algorithms that tie for the best score, among those that ran. */
export function winnersOf(
  dataset: CorpusDataset,
  algorithms: readonly string[],
  metric: Metric = 'accuracy',
): string[] {
  const ran = ranOn(dataset, algorithms);
  const scores = scoresOf(dataset, ran, metric);
  const best = Math.max(...scores);
  return ran.filter((_, index) => scores[index] === best);
}

/** Indices from the largest value to the smallest; the earlier wins a tie. */
export function bestFirst(values: readonly number[]): number[] {
  return [...values.keys()].sort((a, b) => values[b] - values[a]);
}
