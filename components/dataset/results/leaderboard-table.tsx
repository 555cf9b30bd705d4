'use client';

import clsx from 'clsx';
import { Badge } from '@/components/ui/badge';
import { AlgorithmName } from '@/components/ui/catalog';
import { formatCount, formatSeconds, NO_VALUE } from '@/components/ui/format';
import { SortableTable, type TableColumn } from '@/components/ui/sortable-table';
import { measuredOf, type Report, type Result } from '@/lib/analysis/report';
import { SCORE_OF } from '@/lib/evaluation/types';
import { finishedOf, formatRange, keyOf, rankedOf, remarksOn, standingOf } from '../candidates';
import { useCandidateName, type OpenResult } from '../chosen-result';
import { formatFigure, SCORE_IDS, SCORE_NAMES, type ScoreId } from '../scores';
import { StatusBadge } from '../status-badge';

const trainingRowsOf = (result: Result) => measuredOf(result)?.learningCurve?.at(-1)?.trainingRows ?? null;

const TRAINING_ROWS: TableColumn<Result> = {
  id: 'rows',
  header: 'Trained on',
  numeric: true,
  sortBy: trainingRowsOf,
  cell: (result) => {
    const rows = trainingRowsOf(result);
    return (
      <span className={clsx(measuredOf(result)?.sample && 'text-muted')}>
        {rows ? formatCount(rows) : NO_VALUE}
      </span>
    );
  },
};

export function LeaderboardTable({ report, open }: { report: Report; open?: OpenResult }) {
  const nameOf = useCandidateName();
  const { metric, baseline, course } = report.evaluation;
  const main = SCORE_OF[metric];
  const rows = [...rankedOf(report), ...report.results.filter((result) => !measuredOf(result))];
  // Release 0.1.0 stored fewer scores.
  const others = SCORE_IDS.filter((id) => id !== main && finishedOf(report).every((result) => id in result));
  const best = report.verdict && keyOf(report.verdict.best);
  const predictedRank = ({ algorithm, tuned }: Result) =>
    (!tuned &&
      1 + (report.recommendation?.ranking.findIndex((entry) => entry.algorithm === algorithm) ?? -1)) ||
    null;

  const scoreColumn = (id: ScoreId): TableColumn<Result> => ({
    id,
    header: SCORE_NAMES[id],
    numeric: true,
    ascendingFirst: id === 'logLoss',
    sortBy: (result) => measuredOf(result)?.[id] ?? null,
    cell: (result) => (
      <span className={clsx(id === main && 'font-semibold')}>{formatFigure(id, measuredOf(result))}</span>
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
        <span className="text-muted">{formatRange(metric, measuredOf(result)?.intervals[main])}</span>
      ),
    },
    rankColumn('Rank', (result) => standingOf(report, result)?.rank ?? null),
    course ? TRAINING_ROWS : rankColumn('Predicted', predictedRank),
    ...others.map(scoreColumn),
    {
      id: 'time',
      header: 'Time',
      numeric: true,
      ascendingFirst: true,
      sortBy: (result) => measuredOf(result)?.seconds ?? null,
      cell: (result) => formatSeconds(measuredOf(result)?.seconds),
    },
  ];
  const remarks = rows.flatMap((result) =>
    remarksOn(result).map((remark) => ({ name: nameOf(result), remark })),
  );

  return (
    <div>
      <div className="-mx-3 print:mx-0 print:[&_table]:text-xs [&_:is(td,th)]:px-2 [&_:is(td,th)]:py-1.5 print:[&_:is(td,th)]:px-1 print:[&_:is(td,th)]:py-0.5 [&_thead_button]:whitespace-normal">
        <SortableTable
          caption="Measured results"
          columns={columns}
          rows={rows}
          rowKey={keyOf}
          rowClassName={(result) => (keyOf(result) === best ? 'bg-accent-soft' : undefined)}
          footer={
            <tr className="text-muted">
              <th scope="row" className="font-normal">
                Guessing the largest class
              </th>
              <td className="text-right">{formatFigure(main, baseline)}</td>
              <td colSpan={3} />
              {others.map((id) => (
                <td key={id} className="text-right">
                  {formatFigure(id, baseline)}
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
  const done = result.status === 'done' ? result : undefined;
  const standing = standingOf(report, result);
  const name = <AlgorithmName id={result.algorithm} tuned={result.tuned} />;
  const { verdict } = report;
  const [best, single] = [verdict?.best, verdict?.bestSingle].map(
    (own) => own && keyOf(own) === keyOf(result),
  );
  return (
    <span className="flex min-w-36 flex-wrap items-center gap-x-2 gap-y-0.5 md:flex-nowrap print:flex-wrap">
      {done && open ? (
        <button
          type="button"
          className="hover:text-accent min-h-6 text-left"
          onClick={() => open('detail', result)}
        >
          {name}
        </button>
      ) : (
        name
      )}
      {!done && <StatusBadge status={result.status} />}
      {best && done && <Badge tone="good">{verdict?.beatsBaseline ? 'Recommended' : 'Best'}</Badge>}
      {!best && single && done && <Badge tone="accent">Best single</Badge>}
      {!best && !single && done && standing?.tiedWithBest && <Badge>Tied</Badge>}
      {done?.sample && !report.evaluation.course && <Badge tone="warn">Sampled</Badge>}
      {Boolean(done?.warnings.length) && <Badge tone="warn">Warning</Badge>}
    </span>
  );
}
