import { readView, type ViewOf } from '@/components/ui/address';
import { CORPUS_METRICS } from '@/lib/recommend/types';

export const COMPARISON_CHOICES = {
  algorithms: ['all', 'smith', 'uddin'],
  metric: CORPUS_METRICS,
  family: ['all', 'one'],
} as const;
export type ComparisonView = ViewOf<typeof COMPARISON_CHOICES>;
export const DEFAULT_VIEW = readView(COMPARISON_CHOICES);
