'use client';

import clsx from 'clsx';
import Link from 'next/link';
import { OwnNeighbour } from '@/components/corpus/own-neighbour';
import { Badge } from '@/components/ui/badge';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { AlgorithmName } from '@/components/ui/catalog';
import { Disclosure } from '@/components/ui/disclosure';
import { formatNumber, formatSeconds } from '@/components/ui/format';
import { DEFAULT_RECOMMENDER } from '@/lib/analysis/defaults';
import { METRIC_NAMES, type Metric } from '@/lib/evaluation/types';
import type { RankedAlgorithm, Recommendation, RecommenderId } from '@/lib/recommend/types';
import { formatChance, formatRange, formatScore, isActive, type DescribedReport } from '../candidates';
import { ForecastTable } from './forecast-table';
import { Reasons } from './reasons';

const SOURCES: Record<RecommenderId, string> = {
  trials: 'Predicted before the full run, from the corpus and quick trials on your rows.',
  forest: 'Predicted before the full run, from the table’s meta-features.',
  pnn: 'Predicted before the full run, from the corpus datasets that look most like yours.',
  'average-rank': 'The algorithms that do best across the whole corpus.',
};

interface RecommendationCardProps {
  report: DescribedReport;
  recommendation: Recommendation;
}

/** The forecast: in full while it is all that there is, and then briefly, beside what was measured. */
export function RecommendationCard({ report, recommendation }: RecommendationCardProps) {
  const { recommender, metric, ranking, shortlist, unfamiliar, corpusMatch } = recommendation;
  const provisional =
    isActive(report.status) && recommender !== (report.options.recommender ?? DEFAULT_RECOMMENDER);
  const source = provisional
    ? 'A first answer from the meta-features, while quick trials run.'
    : SOURCES[recommender];
  const standIn =
    metric === report.evaluation.metric
      ? ''
      : ` It goes by ${METRIC_NAMES[metric]}, since the corpus does not record ${METRIC_NAMES[report.evaluation.metric]}.`;
  const picks = ranking.filter(({ algorithm }) => shortlist.includes(algorithm));
  return (
    <Card
      title={report.verdict ? 'Predicted against measured' : 'Recommendation'}
      description={source + standIn}
      className="break-inside-avoid"
    >
      {report.verdict ? (
        <ForecastTable report={report} picks={picks} metric={metric} />
      ) : (
        <ol aria-label="Shortlist" className="grid gap-3 sm:grid-cols-[repeat(auto-fit,minmax(14rem,1fr))]">
          {picks.map((entry, index) => (
            <Pick key={entry.algorithm} entry={entry} place={index + 1} metric={metric} />
          ))}
        </ol>
      )}
      {unfamiliar && (
        <Callout tone="warn" className="mt-3">
          {unfamiliar}
        </Callout>
      )}
      <OwnNeighbour recommendation={recommendation} />
      {corpusMatch && (
        <p className="text-muted mt-3 text-sm">
          This table is{' '}
          <Link href={`/corpus/${corpusMatch.id}`} className="link">
            {corpusMatch.title}
          </Link>{' '}
          in the corpus, so it and its relatives were left out of the prediction.
        </p>
      )}
      <Disclosure summary="Why these, and how sure?" className="mt-2 -mb-2">
        <Reasons report={report} recommendation={recommendation} />
      </Disclosure>
    </Card>
  );
}

function Pick({ entry, place, metric }: { entry: RankedAlgorithm; place: number; metric: Metric }) {
  const { algorithm, expected, range, chance, relativePerformance, expectedSeconds } = entry;
  const facts = [
    range && ['Likely range', formatRange(metric, range)],
    chance !== undefined && ['Chance to be within a point of the best', formatChance(chance)],
    expected === undefined &&
      relativePerformance !== undefined && ['Relative performance', formatNumber(relativePerformance)],
    ['Expected time', formatSeconds(expectedSeconds)],
  ].flatMap((fact) => (fact ? [fact] : []));
  return (
    <li className={clsx('rounded-lg border p-4', place === 1 && 'border-accent')}>
      <div className="flex flex-wrap items-center justify-between gap-x-2 font-semibold">
        <AlgorithmName id={algorithm} />
        <Badge tone={place === 1 ? 'accent' : 'neutral'}>{place === 1 ? 'First pick' : `No. ${place}`}</Badge>
      </div>
      {expected !== undefined && (
        <p className="text-muted mt-1 text-xs">
          <span className="text-ink mr-1 text-2xl font-semibold tracking-tight tabular-nums">
            {formatScore(metric, expected)}
          </span>{' '}
          expected {METRIC_NAMES[metric]}
        </p>
      )}
      <dl className="mt-1.5 space-y-0.5 text-[0.8125rem]">
        {facts.map(([label, value]) => (
          <div key={label} className="flex justify-between gap-3">
            <dt className="text-muted">{label}</dt>
            <dd className="whitespace-nowrap tabular-nums">{value}</dd>
          </div>
        ))}
      </dl>
    </li>
  );
}
