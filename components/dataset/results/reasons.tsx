'use client';

import Link from 'next/link';
import type { ReactNode } from 'react';
import { AlgorithmName, useCatalog } from '@/components/ui/catalog';
import { countOf, formatNumber, formatPercent, formatSeconds, NO_VALUE } from '@/components/ui/format';
import { Meter } from '@/components/ui/meter';
import { SortableTable, type TableColumn } from '@/components/ui/sortable-table';
import type { Report } from '@/lib/analysis/report';
import type { RankedAlgorithm, Recommendation } from '@/lib/recommend/types';
import { formatChance, formatRange, formatScore } from '../candidates';

const WINNERS_SHOWN = 2;

export function Reasons({ report, recommendation }: { report: Report; recommendation: Recommendation }) {
  const catalog = useCatalog();
  const { neighbours, influences, trials, ranking } = recommendation;
  const heaviest = Math.max(...influences.map(({ weight }) => weight));
  return (
    <div className="grid gap-x-10 gap-y-6 pb-2 md:grid-cols-2">
      {neighbours.length > 0 && (
        <Reason title="The nearest datasets, and what won there">
          <ul>
            {neighbours.map(({ id, title, similarity, winners }) => (
              <li
                key={id}
                className="flex flex-wrap items-center justify-between gap-x-4 border-t py-2 text-sm"
              >
                <span>
                  <Link href={`/corpus/${id}`} className="link" prefetch={false}>
                    {title}
                  </Link>
                  <span className="text-muted block text-xs">{formatPercent(similarity, 0)} alike</span>
                </span>
                <span className="flex flex-wrap gap-x-3">
                  {winners.length > WINNERS_SHOWN ? (
                    <span className="text-muted">A tie of {winners.length}</span>
                  ) : (
                    winners.map((winner) => <AlgorithmName key={winner} id={winner} />)
                  )}
                </span>
              </li>
            ))}
          </ul>
        </Reason>
      )}
      {influences.length > 0 && (
        <Reason title="The meta-features that weighed most">
          <ul>
            {influences.map(({ measure, weight, percentile }) => (
              <li key={measure} className="flex items-center gap-3 border-t py-2 text-sm">
                <span className="flex-1" title={catalog.measure(measure).explanation}>
                  {catalog.measure(measure).name}
                  <span className="text-muted block text-xs">
                    {percentile === null
                      ? 'Undefined here'
                      : `${formatNumber(report.metaFeatures[measure])} here: percentile ${Math.round(100 * percentile)} of the corpus`}
                  </span>
                </span>
                <Meter share={weight / heaviest} className="w-16" />
                <span className="text-muted w-9 text-right tabular-nums">{formatPercent(weight, 0)}</span>
              </li>
            ))}
          </ul>
        </Reason>
      )}
      <Reason title={trials ? 'What the trials showed' : 'The whole ranking'} className="md:col-span-2">
        {trials && (
          <p className="text-muted mb-1 text-sm">
            Up to {countOf(trials.rounds, 'round')} on splits of their own, with{' '}
            {countOf(trials.trainingRows, 'training row')} and {countOf(trials.testRows, 'test row')}. The
            range should hold the measured score four times in five.
          </p>
        )}
        <SortableTable
          caption="The predicted ranking"
          columns={rankingColumns(recommendation)}
          rows={ranking}
          rowKey={(entry) => entry.algorithm}
        />
        <p className="text-muted mt-2 text-sm">
          How often is it right on datasets that it has never seen?{' '}
          <Link href="/evidence#reliability" className="link">
            See the reliability chart
          </Link>
          .
        </p>
      </Reason>
    </div>
  );
}

function Reason({
  title,
  className = '',
  children,
}: {
  title: string;
  className?: string;
  children: ReactNode;
}) {
  return (
    <div className={`min-w-0 break-inside-avoid ${className}`}>
      <h3 className="mb-2 text-sm font-semibold">{title}</h3>
      {children}
    </div>
  );
}

function rankingColumns({ ranking, metric }: Recommendation): TableColumn<RankedAlgorithm>[] {
  const optional: [field: keyof RankedAlgorithm, header: string, cell: (entry: RankedAlgorithm) => string][] =
    [
      ['trial', 'In trials', ({ trial }) => formatScore(metric, trial?.score)],
      ['trial', 'Rounds', ({ trial }) => String(trial?.rounds ?? NO_VALUE)],
      ['expected', 'Expected', ({ expected }) => formatScore(metric, expected)],
      ['range', 'Likely range', ({ range }) => formatRange(metric, range)],
      ['chance', 'Within a point of the best', ({ chance }) => formatChance(chance)],
      [
        'relativePerformance',
        'Relative performance',
        ({ relativePerformance }) => relativePerformance?.toFixed(2) ?? NO_VALUE,
      ],
      ['expectedSeconds', 'Expected time', ({ expectedSeconds }) => formatSeconds(expectedSeconds)],
    ];
  return [
    { id: 'algorithm', header: 'Algorithm', cell: ({ algorithm }) => <AlgorithmName id={algorithm} /> },
    ...optional
      .filter(([field]) => ranking.some((entry) => entry[field] !== undefined))
      .map(([, header, cell]) => ({ id: header, header, cell, numeric: true })),
  ];
}
