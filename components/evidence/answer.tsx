import { Card } from '@/components/ui/card';
import { formatList, formatPercent } from '@/components/ui/format';
import { Stat } from '@/components/ui/stat';
import { DEFAULT_RECOMMENDER } from '@/lib/analysis/defaults';
import { METRIC_NAMES } from '@/lib/evaluation/types';
import type { Study, TrackRecord } from '@/lib/studies/evidence-types';
import { RECOMMENDER_LOOKS, recordOf, standingOf } from './recommenders';

const AGAINST_BASELINE = {
  better: 'does significantly better than',
  worse: 'does significantly worse than',
  level: 'cannot be told apart from',
};

function withoutTrials({ heldOut }: Study): string {
  const better = heldOut.filter((record) => !record.usesTrials && standingOf(record) === 'better');
  if (better.length === 0)
    return 'From meta-features alone, no recommender does significantly better than average rank.';
  const gains = better.map(
    ({ recommender, regretAgainstAverageRank }) =>
      `${(-regretAgainstAverageRank.value[0]).toFixed(2)} points (${RECOMMENDER_LOOKS[recommender].label})`,
  );
  return `Meta-features alone beat average rank by ${formatList(gains)}.`;
}

export function Answer({ study }: { study: Study }) {
  const [record, baseline] = [recordOf(study, DEFAULT_RECOMMENDER), recordOf(study, 'average-rank')];
  const figures: [string, (of: TrackRecord) => string][] = [
    ['First pick is the very best', ({ topK }) => formatPercent(topK.value[0], 0)],
    ['Best is in the first three', ({ topK }) => formatPercent(topK.value[2], 0)],
    ['Points lost by the first pick', ({ regret }) => regret.value[0].toFixed(2)],
    ['Points lost by trying three', ({ regret }) => regret.value[2].toFixed(2)],
  ];
  return (
    <Card id="answer">
      <div aria-live="polite" className="max-w-4xl">
        <h2 className="text-lg leading-snug font-semibold tracking-tight">
          Held out, the first pick of {study.algorithms.length} algorithms ends within a point of the best{' '}
          {METRIC_NAMES[study.metric]} on {formatPercent(record.withinPoint.value[0], 0)} of {study.datasets}{' '}
          datasets, and one of the first three on {formatPercent(record.withinPoint.value[2], 0)}.
        </h2>
        <p className="text-muted mt-2 text-sm">
          By the points it loses, that first pick {AGAINST_BASELINE[standingOf(record)]} average rank, which
          gives every table the same answer. {withoutTrials(study)}
        </p>
      </div>
      <dl className="mt-5 grid grid-cols-2 gap-4 border-t pt-4 sm:grid-cols-4">
        {figures.map(([label, of]) => (
          <Stat key={label} label={label} note={`Average rank: ${of(baseline)}`}>
            {of(record)}
          </Stat>
        ))}
      </dl>
    </Card>
  );
}
