import type { LegendItem } from '@/components/charts/legend';
import { INK, MUTED } from '@/components/charts/theme';
import type { Study, TrackRecord } from '@/lib/studies/evidence-types';
import type { RecommenderId } from '@/lib/recommend/types';

/** The series colours belong to the algorithms, so recommenders take the interface's. */
export const RECOMMENDER_LOOKS: Record<RecommenderId, LegendItem> = {
  trials: { label: 'Corpus and trials', color: 'var(--color-accent)', shape: 'circle', dash: '0' },
  forest: { label: 'Meta-feature forest', color: 'var(--color-good)', shape: 'triangle', dash: '0' },
  pnn: { label: 'Smith’s network', color: 'var(--color-bad)', shape: 'diamond', dash: '0' },
  'average-rank': { label: 'Average rank', color: INK, shape: 'square', dash: '6 4' },
};

export const RECOMMENDER_EXPLANATIONS: Record<RecommenderId, string> = {
  trials:
    'Starts from what the corpus suggests, and corrects it by quick trials of the algorithms on the table itself.',
  forest: 'A random forest that predicts how each algorithm will do from the table’s meta-features.',
  pnn: 'A probabilistic neural network: it averages the results of the corpus datasets that look most alike.',
  'average-rank': 'The same order for every table: that of the algorithms’ mean ranks in the corpus.',
};

export const PROTOCOL_LOOKS = {
  heldOut: { ...RECOMMENDER_LOOKS.pnn, label: 'Held out' },
  protocol: { label: 'The paper’s protocol', color: 'var(--color-accent)', shape: 'circle', dash: '0' },
  training: { label: 'On its training datasets', color: 'var(--color-good)', shape: 'triangle', dash: '0' },
  published: {
    label: 'Published (six algorithms, 57 datasets)',
    color: 'var(--color-warn)',
    shape: 'star',
    dash: '0',
  },
} satisfies Record<string, LegendItem>;

export const CHANCE_LOOK: LegendItem = { label: 'Chance', color: MUTED, dash: '2 3' };

export function recordOf({ heldOut }: Study, recommender: RecommenderId): TrackRecord {
  const record = heldOut.find((candidate) => candidate.recommender === recommender);
  if (!record) throw new Error(`The evidence has no record of "${recommender}". Regenerate it.`);
  return record;
}

/** What the paired difference from average rank shows at k = 1. */
export function standingOf({
  regretAgainstAverageRank: { low, high },
}: TrackRecord): 'better' | 'worse' | 'level' {
  return high[0] < 0 ? 'better' : low[0] > 0 ? 'worse' : 'level';
}
