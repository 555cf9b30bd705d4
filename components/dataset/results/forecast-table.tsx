import { AlgorithmName } from '@/components/ui/catalog';
import { NO_VALUE } from '@/components/ui/format';
import { SortableTable, type TableColumn } from '@/components/ui/sortable-table';
import type { Report } from '@/lib/analysis/report';
import { METRIC_NAMES, SCORE_OF, type Metric } from '@/lib/evaluation/types';
import type { RankedAlgorithm } from '@/lib/recommend/types';
import { formatRange, formatScore, resultOf, standingOf } from '../candidates';

interface ForecastTableProps {
  report: Report;
  picks: RankedAlgorithm[];
  /** The forecast's, which need not be the analysis's. */
  metric: Metric;
}

export function ForecastTable({ report, picks, metric }: ForecastTableProps) {
  const measured = ({ algorithm }: RankedAlgorithm) =>
    resultOf(report, { algorithm, tuned: false })?.[SCORE_OF[metric]];
  const figure = (header: string, cell: TableColumn<RankedAlgorithm>['cell']) => {
    return { id: header, header, cell, numeric: true };
  };
  const forecasts = [
    figure(`Predicted ${METRIC_NAMES[metric]}`, ({ expected }) => formatScore(metric, expected)),
    {
      ...figure('Likely range', ({ range }) => formatRange(metric, range)),
      className: 'text-muted max-sm:hidden',
    },
  ];
  const columns: TableColumn<RankedAlgorithm>[] = [
    { id: 'algorithm', header: 'Shortlist', cell: ({ algorithm }) => <AlgorithmName id={algorithm} /> },
    ...(picks.some(({ expected }) => expected !== undefined) ? forecasts : []),
    figure('Measured', (pick) => (
      <span className="font-semibold">{formatScore(metric, measured(pick))}</span>
    )),
    figure('Rank', ({ algorithm }) => standingOf(report, { algorithm, tuned: false })?.rank ?? NO_VALUE),
  ];
  return (
    <div className="-mx-3 max-w-3xl max-sm:[&_:is(td,th)]:px-2 print:mx-0 [&_th]:whitespace-normal">
      <SortableTable caption="Shortlist" columns={columns} rows={picks} rowKey={(pick) => pick.algorithm} />
    </div>
  );
}
