import { readView, type ViewOf } from '@/components/ui/address';
import { METRICS } from '@/lib/evaluation/types';

export const COMPARISON_CHOICES = {
  algorithms: ['all', 'smith', 'uddin'],
  metric: METRICS,
  family: ['all', 'one'],
} as const;
export type ComparisonView = ViewOf<typeof COMPARISON_CHOICES>;
export const DEFAULT_VIEW = readView(COMPARISON_CHOICES);
