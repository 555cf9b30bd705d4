import { readView, type ViewOf } from '@/components/ui/address';
import { CORPUS_METRICS } from '@/lib/recommend/types';
import type { Study } from '@/lib/studies/evidence-types';

export const EVIDENCE_CHOICES = {
  algorithms: ['all', 'smith', 'uddin'],
  datasets: ['all', 'classic'],
  metric: CORPUS_METRICS,
} as const;
export type EvidenceView = ViewOf<typeof EVIDENCE_CHOICES>;
export const DEFAULT_VIEW = readView(EVIDENCE_CHOICES);

/** Smith and others' algorithms, on the datasets most like theirs. */
export const PAPER_VIEW: EvidenceView = { algorithms: 'smith', datasets: 'classic', metric: 'accuracy' };

export function viewOf({ algorithmSet, population, metric }: Study): EvidenceView {
  return { algorithms: algorithmSet, datasets: population, metric };
}

export function sameView(a: EvidenceView, b: EvidenceView): boolean {
  return a.algorithms === b.algorithms && a.datasets === b.datasets && a.metric === b.metric;
}

/** Not every set of algorithms and datasets is studied for every metric, but all are for accuracy. */
export function findStudy(studies: readonly Study[], view: EvidenceView): Study | undefined {
  const matching = (wanted: EvidenceView) => studies.find((study) => sameView(viewOf(study), wanted));
  return matching(view) ?? matching({ ...view, metric: 'accuracy' });
}
