import type { RecommenderId } from '@/lib/recommend/types';
import type { AnalysisOptions } from './options';

export const DEFAULT_SEED = 1;
export const DEFAULT_RECOMMENDER: RecommenderId = 'trials';

/** Seconds that one algorithm may take. Someone who asks for all rows expects to wait. */
export function timeLimitOf(options: AnalysisOptions): number {
  return options.timeLimit ?? (options.allRows ? 6 * 3600 : 600);
}

/** The one that answers at once. A race starts from its shortlist, since the first round says more than trials would. */
export function instantRecommenderOf({ recommender = DEFAULT_RECOMMENDER }: AnalysisOptions): RecommenderId {
  return recommender === 'trials' ? 'pnn' : recommender;
}
