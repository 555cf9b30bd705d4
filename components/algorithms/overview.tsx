'use client';

import { ViewName } from '@/components/charts/view-name';
import { Callout } from '@/components/ui/callout';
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
import type { Compared } from './data';
import { ImportedSelect } from './imported-select';
import { HeadToHead, RanksByKind } from './match-ups';
import { Profiles } from './profiles';
import { SET_OPTIONS } from './sets';
import { DEFAULT_VIEW, type ComparisonView } from './view';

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
      {(100 * leader.meanRegret).toFixed(1)} points behind each dataset’s best on average. Ours run at their
      default settings.
    </p>
  );
}

interface OverviewProps {
  view: ComparisonView;
  compared: Compared;
  imported: string[];
}

export function AlgorithmsOverview({ view: current, compared, imported }: OverviewProps) {
  const { view, change, pending } = useAddress(current, DEFAULT_VIEW);
  const metric = METRIC_NAMES[current.metric];
  return (
    <>
      <PageHeader title="How the algorithms compare">
        {'comparison' in compared && <Answer comparison={compared.comparison} metric={metric} />}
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
        <ImportedSelect ids={imported} value={view.imported} onChange={(id) => change({ imported: id })} />
        <Checkbox checked={view.family === 'one'} onChange={(one) => change({ family: one ? 'one' : 'all' })}>
          One dataset a family
        </Checkbox>
      </div>
      <Updating pending={pending}>
        {'problem' in compared ? (
          <Callout title="Too few datasets">{compared.problem}</Callout>
        ) : (
          <ViewName view={current} defaults={DEFAULT_VIEW} always={['algorithms', 'metric']}>
            {compared.notes.length > 0 && <Callout>{compared.notes.join(' ')}</Callout>}
            <div className="grid gap-6 lg:grid-cols-2">
              <CriticalDifference comparison={compared.comparison} metric={metric} />
              <ScoreAgainstTime comparison={compared.comparison} metric={metric} />
            </div>
            <RanksByKind comparison={compared.comparison} />
            <HeadToHead comparison={compared.comparison} />
            <TuningGains gains={compared.gains} />
            <Profiles comparison={compared.comparison} />
          </ViewName>
        )}
      </Updating>
    </>
  );
}
