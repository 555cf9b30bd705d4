import { readView, type ViewOf } from '@/components/ui/address';
import { CORPUS_METRICS } from '@/lib/recommend/types';
import { sameDesign, STUDIED } from '@/lib/studies/designs';
import { NETWORK_FORMS, type Design } from '@/lib/studies/evidence-types';

/** The page's two parts each have their own switches. The paper's start at its algorithms, on the datasets most like its own. */
export const EVIDENCE_CHOICES = {
  algorithms: ['all', 'smith', 'uddin'],
  datasets: ['all', 'classic'],
  metric: CORPUS_METRICS,
  paperAlgorithms: ['smith', 'uddin', 'all'],
  paperDatasets: ['classic', 'all'],
  network: NETWORK_FORMS,
} as const;
export type EvidenceView = ViewOf<typeof EVIDENCE_CHOICES>;
export const DEFAULT_VIEW = readView(EVIDENCE_CHOICES);

/** How many datasets each choice has. */
export type Populations = Record<Design['population'], number>;

export function designsOf(view: EvidenceView): { study: Design; replication: Design } {
  return {
    study: { algorithmSet: view.algorithms, population: view.datasets, metric: view.metric },
    replication: { algorithmSet: view.paperAlgorithms, population: view.paperDatasets, metric: 'accuracy' },
  };
}

/** Not every choice is studied for every metric, and not every corpus has the classics. */
export function possibleView(wanted: EvidenceView, { classic }: Populations): EvidenceView {
  const view = classic > 0 ? wanted : { ...wanted, datasets: 'all' as const, paperDatasets: 'all' as const };
  return STUDIED.some((design) => sameDesign(design, designsOf(view).study))
    ? view
    : { ...view, metric: 'accuracy' };
}
