'use client';

import { useCatalog } from '@/components/ui/catalog';
import { Checkbox } from '@/components/ui/field';
import { capitalise, formatList, formatPercent } from '@/components/ui/format';
import { PageHeader } from '@/components/ui/page-header';
import { Segmented } from '@/components/ui/segmented';
import { Updating } from '@/components/ui/updating';
import { useAddress } from '@/components/ui/use-address';
import { METRIC_NAMES } from '@/lib/evaluation/types';
import { CORPUS_METRICS } from '@/lib/recommend/types';
import type { Comparison } from '@/lib/studies/comparison/compare';
import { ScoreAgainstTime, TuningGains } from './costs';
import { CriticalDifference } from './critical-difference';
import type { AlgorithmsData } from './data';
import { HeadToHead, RanksByKind } from './match-ups';
import { Profiles } from './profiles';
import { SET_OPTIONS } from './sets';
import { DEFAULT_VIEW } from './view';

function Answer({ comparison, metric }: { comparison: Comparison; metric: string }) {
  const catalog = useCatalog();
  const { standings, datasets, criticalDifference } = comparison;
  const [leader, ...others] = standings;
  const level = others
    .filter(({ meanRank }) => meanRank - leader.meanRank <= criticalDifference)
    .map(({ algorithm }) => catalog.algorithm(algorithm).name);
  return (
    <p aria-live="polite">
      <strong className="text-ink font-semibold">{catalog.algorithm(leader.algorithm).name}</strong> has the
      best mean rank for {metric} over {datasets} datasets,{' '}
      {level.length > 0
        ? `though it cannot be told apart from ${formatList(level)}`
        : 'significantly ahead of every other'}
      . It takes {formatPercent(leader.wins / datasets, 0)} of the wins, and ends{' '}
      {(100 * leader.meanRegret).toFixed(1)} points behind each dataset’s best on average. All run at their
      default settings.
    </p>
  );
}

export function AlgorithmsOverview({ view: current, comparison, gains }: AlgorithmsData) {
  const { view, change, pending } = useAddress(current, DEFAULT_VIEW);
  const metric = METRIC_NAMES[current.metric];
  return (
    <>
      <PageHeader title="How the algorithms compare">
        <Answer comparison={comparison} metric={metric} />
      </PageHeader>
      <div className="mb-6 flex flex-wrap items-end gap-x-6 gap-y-3 print:hidden">
        <Segmented
          label="Algorithms"
          value={view.algorithms}
          options={SET_OPTIONS}
          onChange={(algorithms) => change({ algorithms })}
        />
        <Segmented
          label="Metric"
          value={view.metric}
          options={CORPUS_METRICS.map((value) => ({ value, label: capitalise(METRIC_NAMES[value]) }))}
          onChange={(metric) => change({ metric })}
        />
        <Checkbox checked={view.family === 'one'} onChange={(one) => change({ family: one ? 'one' : 'all' })}>
          One dataset a family
        </Checkbox>
      </div>
      <Updating pending={pending}>
        <div className="grid gap-6 lg:grid-cols-2">
          <CriticalDifference comparison={comparison} metric={metric} />
          <ScoreAgainstTime comparison={comparison} metric={metric} />
        </div>
        <RanksByKind comparison={comparison} />
        <HeadToHead comparison={comparison} />
        <TuningGains gains={gains} />
        <Profiles comparison={comparison} />
      </Updating>
    </>
  );
}
