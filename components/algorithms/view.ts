import { readView, type ViewOf } from '@/components/ui/address';
import { CORPUS_METRICS } from '@/lib/recommend/types';

export const COMPARISON_CHOICES = {
  algorithms: ['all', 'smith', 'uddin'],
  metric: CORPUS_METRICS,
  family: ['all', 'one'],
} as const;
export type ComparisonView = ViewOf<typeof COMPARISON_CHOICES> & { imported: string };
export const DEFAULT_VIEW: ComparisonView = { ...readView(COMPARISON_CHOICES), imported: 'all' };
