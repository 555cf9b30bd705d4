'use client';

import clsx from 'clsx';
import { Badge } from '@/components/ui/badge';
import { AlgorithmName } from '@/components/ui/catalog';
import { formatPercent, formatSeconds, NO_VALUE } from '@/components/ui/format';
import { SortableTable, type TableColumn } from '@/components/ui/sortable-table';
import type { DoneResult, Report, Result } from '@/lib/analysis/report';
import { SCORE_OF, type Scores } from '@/lib/evaluation/types';
import { finishedOf, formatRange, formatScore, keyOf, remarksOn, standingOf } from '../candidates';
import { useCandidateName, type OpenResult } from '../chosen-result';
import { StatusBadge } from '../status-badge';

const SCORE_NAMES: Record<keyof Scores, string> = {
  accuracy: 'Accuracy',
  balancedAccuracy: 'Balanced accuracy',
  macroF1: 'Macro F1',
  auc: 'AUC',
  logLoss: 'Log loss',
};

const doneOf = (result: Result): DoneResult | undefined => (result.status === 'done' ? result : undefined);
const show = (id: keyof Scores, scores?: Scores) =>
  id === 'auc' || id === 'logLoss' ? formatScore('auc', scores?.[id]) : formatPercent(scores?.[id]);

export function LeaderboardTable({ report, open }: { report: Report; open?: OpenResult }) {
  const nameOf = useCandidateName();
  const { metric, baseline } = report.evaluation;
  const main = SCORE_OF[metric];
  const others = (Object.keys(SCORE_NAMES) as (keyof Scores)[]).filter((id) => id !== main);
  const rows = [...finishedOf(report), ...report.results.filter(({ status }) => status !== 'done')];
  const predictedRank = ({ algorithm, tuned }: Result) =>
    (!tuned &&
      1 + (report.recommendation?.ranking.findIndex((entry) => entry.algorithm === algorithm) ?? -1)) ||
    null;

  const scoreColumn = (id: keyof Scores): TableColumn<Result> => ({
    id,
    header: SCORE_NAMES[id],
    numeric: true,
    sortBy: (result) => doneOf(result)?.[id] ?? null,
    cell: (result) => (
      <span className={clsx(id === main && 'font-semibold')}>{show(id, doneOf(result))}</span>
    ),
  });
  const rankColumn = (header: string, rankOf: (result: Result) => number | null): TableColumn<Result> => {
    return {
      id: header,
      header,
      numeric: true,
      ascendingFirst: true,
      sortBy: rankOf,
      cell: (result) => rankOf(result) ?? NO_VALUE,
    };
  };
  const columns: TableColumn<Result>[] = [
    {
      id: 'algorithm',
      header: 'Algorithm',
      sortBy: nameOf,
      cell: (result) => <NameCell report={report} result={result} open={open} />,
    },
    scoreColumn(main),
    {
      id: 'interval',
      header: '95% interval',
      numeric: true,
      cell: (result) => (
        <span className="text-muted">{formatRange(metric, doneOf(result)?.intervals[main])}</span>
      ),
    },
    rankColumn('Rank', (result) => standingOf(report, result)?.rank ?? null),
    rankColumn('Predicted', predictedRank),
    ...others.map(scoreColumn),
    {
      id: 'time',
      header: 'Time',
      numeric: true,
      ascendingFirst: true,
      sortBy: (result) => doneOf(result)?.seconds ?? null,
      cell: (result) => formatSeconds(doneOf(result)?.seconds),
    },
  ];
  const remarks = rows.flatMap((result) =>
    remarksOn(result).map((remark) => ({ name: nameOf(result), remark })),
  );

  return (
    <div>
      <div className="-mx-3">
        <SortableTable
          caption="Measured results"
          columns={columns}
          rows={rows}
          rowKey={keyOf}
          footer={
            <tr className="text-muted">
              <th scope="row" className="font-normal">
                Guessing the largest class
              </th>
              <td className="text-right">{show(main, baseline)}</td>
              <td colSpan={3} />
              {others.map((id) => (
                <td key={id} className="text-right">
                  {show(id, baseline)}
                </td>
              ))}
              <td />
            </tr>
          }
        />
      </div>
      {remarks.length > 0 && (
        <ul className="text-muted mt-2 space-y-1 text-xs">
          {remarks.map(({ name, remark }, index) => (
            <li key={index}>
              <span className="text-ink font-medium">{name}:</span> {remark}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

function NameCell({ report, result, open }: { report: Report; result: Result; open?: OpenResult }) {
  const done = doneOf(result);
  const standing = standingOf(report, result);
  const name = <AlgorithmName id={result.algorithm} tuned={result.tuned} />;
  const best = standing !== undefined && standing === report.verdict?.standings[0];
  return (
    <span className="flex flex-wrap items-center gap-x-2 gap-y-0.5 md:flex-nowrap print:flex-wrap">
      {done && open ? (
        <button type="button" className="hover:text-accent min-h-6" onClick={() => open('detail', result)}>
          {name}
        </button>
      ) : (
        name
      )}
      {!done && <StatusBadge status={result.status} />}
      {best && <Badge tone="good">Best</Badge>}
      {!best && standing?.tiedWithBest && <Badge>Tied with best</Badge>}
      {done?.sample && <Badge tone="warn">Sampled</Badge>}
      {Boolean(done?.warnings.length) && <Badge tone="warn">Warning</Badge>}
    </span>
  );
}
