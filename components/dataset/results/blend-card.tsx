'use client';

import clsx from 'clsx';
import { Card } from '@/components/ui/card';
import { AlgorithmName } from '@/components/ui/catalog';
import { capitalise, formatPercent } from '@/components/ui/format';
import { Meter } from '@/components/ui/meter';
import { SortableTable, type TableColumn } from '@/components/ui/sortable-table';
import type { DoneResult, Report } from '@/lib/analysis/report';
import { meritOf, METRIC_NAMES, scoreOf, type Metric } from '@/lib/evaluation/types';
import { formatDifference, formatScore, resultOf } from '../candidates';
import { useCandidateName } from '../chosen-result';

export function BlendCard({ report, blend }: { report: Report; blend: DoneResult }) {
  const members = blend.members ?? [];
  const single = report.verdict && resultOf(report, report.verdict.bestSingle);
  return (
    <Card
      title="Inside the blend"
      description="It predicts with a weighted geometric mean of its members’ probabilities."
      className="break-inside-avoid"
    >
      <div className="grid items-start gap-x-12 gap-y-5 lg:grid-cols-2">
        <div className="min-w-0">
          <h3 className="mb-2 text-sm font-semibold">Its members and their weights</h3>
          <ul
            aria-label="Members of the blend"
            className="grid grid-cols-[auto_minmax(0,1fr)_auto] gap-x-4 gap-y-1 text-sm"
          >
            {members.map(({ algorithm, weight }) => (
              <li key={algorithm} className="col-span-full grid grid-cols-subgrid items-center">
                <AlgorithmName id={algorithm} />
                <Meter share={weight / members[0].weight} />
                <span className="text-right tabular-nums">{formatPercent(weight, 0)}</span>
              </li>
            ))}
          </ul>
        </div>
        {single && single !== blend && <Gain report={report} blend={blend} single={single} />}
      </div>
    </Card>
  );
}

function Gain({ report, blend, single }: { report: Report; blend: DoneResult; single: DoneResult }) {
  const nameOf = useCandidateName();
  const scoreColumn = (header: string, result: DoneResult): TableColumn<Metric> => ({
    id: header,
    header,
    numeric: true,
    cell: (metric) => formatScore(metric, scoreOf(result, metric)),
  });
  const change = (metric: Metric) => {
    const difference = scoreOf(blend, metric) - scoreOf(single, metric);
    const text = formatDifference(metric, difference);
    if (parseFloat(text) === 0) return 'the same';
    const better = meritOf(metric, difference) > 0;
    return (
      <span
        className={clsx('whitespace-normal', better && 'text-good')}
      >{`${text}, ${better ? 'better' : 'worse'}`}</span>
    );
  };
  return (
    <div className="min-w-0">
      <h3 className="text-sm font-semibold">What it adds to {nameOf(single)}, the best single classifier</h3>
      <div className="-mx-3 print:mx-0">
        <SortableTable<Metric>
          caption="What the blend adds"
          columns={[
            { id: 'score', header: 'Score', cell: (metric) => capitalise(METRIC_NAMES[metric]) },
            scoreColumn('Single', single),
            scoreColumn('Blend', blend),
            { id: 'change', header: 'Change', numeric: true, cell: change },
          ]}
          rows={[...new Set<Metric>([report.evaluation.metric, 'auc', 'log-loss'])]}
          rowKey={String}
        />
      </div>
    </div>
  );
}
