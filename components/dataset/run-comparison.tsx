import { Callout } from '@/components/ui/callout';
import { AlgorithmName } from '@/components/ui/catalog';
import { capitalise, NO_VALUE } from '@/components/ui/format';
import { SortableTable, type TableColumn } from '@/components/ui/sortable-table';
import type { Candidate, Report } from '@/lib/analysis/report';
import { METRIC_NAMES, SCORE_OF } from '@/lib/evaluation/types';
import { finishedOf, formatDifference, formatScore, keyOf } from './candidates';

interface Row extends Candidate {
  here: number | null;
  there: number | null;
}

function differenceOf({ here, there }: Row): number | null {
  return here === null || there === null ? null : here - there;
}

export function RunComparison({
  current,
  other,
  otherName,
}: {
  current: Report;
  other: Report;
  otherName: string;
}) {
  const { metric } = current.evaluation;
  const [ours, theirs] = [finishedOf(current), finishedOf(other)];
  const candidates = new Map([...ours, ...theirs].map((result) => [keyOf(result), result]));
  const rows = [...candidates].map(([key, { algorithm, tuned }]): Row => {
    const [here, there] = [ours, theirs].map(
      (results) => results.find((result) => keyOf(result) === key)?.[SCORE_OF[metric]] ?? null,
    );
    return { algorithm, tuned, here, there };
  });
  const columns: TableColumn<Row>[] = [
    {
      id: 'algorithm',
      header: 'Algorithm',
      cell: (row) => <AlgorithmName id={row.algorithm} tuned={row.tuned} />,
    },
    {
      id: 'here',
      header: 'This run',
      numeric: true,
      ascendingFirst: metric === 'log-loss',
      sortBy: (row) => row.here,
      cell: (row) => formatScore(metric, row.here),
    },
    {
      id: 'there',
      header: otherName,
      numeric: true,
      ascendingFirst: metric === 'log-loss',
      sortBy: (row) => row.there,
      cell: (row) => formatScore(metric, row.there),
    },
    {
      id: 'difference',
      header: 'Difference',
      numeric: true,
      sortBy: differenceOf,
      cell: (row) => {
        const difference = differenceOf(row);
        return difference === null ? NO_VALUE : formatDifference(metric, difference);
      },
    },
  ];
  const labelsOf = ({ dataset }: Report) =>
    JSON.stringify([dataset.target, dataset.classes.map(({ label }) => label).sort()]);
  return (
    <div className="space-y-3">
      <p className="text-muted text-sm">
        {capitalise(METRIC_NAMES[metric])} in both runs{metric === 'log-loss' && ': lower is better'}.
        {other.evaluation.metric !== metric &&
          ` ${otherName} aimed at ${METRIC_NAMES[other.evaluation.metric]}, which can change its decisions.`}
      </p>
      {labelsOf(current) !== labelsOf(other) && (
        <Callout tone="warn">The two runs predict different things, so their scores do not compare.</Callout>
      )}
      <SortableTable caption="Scores in the two runs" columns={columns} rows={rows} rowKey={keyOf} />
    </div>
  );
}
