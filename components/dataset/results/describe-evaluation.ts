import { countOf } from '@/components/ui/format';
import type { Overview } from '@/lib/analysis/report';
import { describeFolds } from '@/lib/analysis/scope';

/** How the scores were measured, in a sentence. */
export function describeEvaluation(overview: Overview): string {
  const { testRows, sampled } = overview.evaluation;
  return `Every algorithm is scored on the same ${sampled ? 'sample of ' : ''}${countOf(testRows, 'held-out row')}, ${describeFolds(overview)}.`;
}
