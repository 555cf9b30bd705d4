'use client';

import { Figure } from '@/components/charts/figure';
import { IntervalChart, type IntervalRow } from '@/components/charts/interval-chart';
import { formatNumber } from '@/components/ui/format';
import type { Explanation } from '@/lib/analysis/report';
import { METRIC_NAMES, type Metric } from '@/lib/evaluation/types';

const COLUMNS_DRAWN = 12;
const LONGEST_LABEL = 22;

export function Importance({
  explanation,
  metric,
  color,
}: {
  explanation: Explanation;
  metric: Metric;
  color: string;
}) {
  const { importance, importanceNote } = explanation;
  const fall = `Fall in ${METRIC_NAMES[metric]} (points)`;
  const rows = importance.slice(0, COLUMNS_DRAWN).map(({ column, drop, spread }, index): IntervalRow => ({
    // Shortened names may coincide, and the chart needs its labels to differ.
    label:
      column.length > LONGEST_LABEL
        ? `${column.slice(0, LONGEST_LABEL - 1)}…${'\u200b'.repeat(index)}`
        : column,
    value: 100 * drop,
    range: [100 * (drop - spread), 100 * (drop + spread)],
    color,
    tooltip: [[column, `${formatNumber(100 * drop)} ± ${formatNumber(100 * spread)}`]],
  }));
  return (
    <Figure
      title="Which columns matter"
      caption={`How far the ${METRIC_NAMES[metric]} falls when one column is shuffled; the line is one standard deviation either way. ${importanceNote}`}
      numbers={{
        columns: ['Column', fall, 'Standard deviation'],
        rows: importance.map(({ column, drop, spread }) => [column, 100 * drop, 100 * spread]),
        digits: 2,
      }}
    >
      <IntervalChart
        title="Permutation importance"
        rows={rows}
        axisLabel="Fall, in points"
        reference={0}
        rowHeight={26}
        labelWidth={20 + 7 * Math.max(...rows.map(({ label }) => Math.min(label.length, LONGEST_LABEL)))}
      />
    </Figure>
  );
}
