'use client';

import { Figure } from '@/components/charts/figure';
import { IntervalChart, type IntervalRow } from '@/components/charts/interval-chart';
import { MUTED } from '@/components/charts/theme';
import { useCatalog } from '@/components/ui/catalog';
import { capitalise, formatNumber, formatSeconds } from '@/components/ui/format';
import type { Report } from '@/lib/analysis/report';
import { METRIC_NAMES, SCORE_OF } from '@/lib/evaluation/types';
import { finishedOf, formatRange, formatScore, standingOf } from '../candidates';
import { useCandidateName, type OpenResult } from '../chosen-result';

export function LeaderboardChart({ report, open }: { report: Report; open?: OpenResult }) {
  const catalog = useCatalog();
  const nameOf = useCandidateName();
  const { metric, baseline } = report.evaluation;
  const metricName = capitalise(METRIC_NAMES[metric]);
  const finished = finishedOf(report);
  const rows = finished.map((result): IntervalRow => {
    const { color, shape } = catalog.algorithm(result.algorithm);
    const range = result.intervals[SCORE_OF[metric]] ?? undefined;
    return {
      label: `${nameOf(result)}${result.sample ? '*' : ''}`,
      value: result.score,
      range,
      color,
      shape,
      hollow: !standingOf(report, result)?.tiedWithBest,
      tooltip: [
        [metricName, formatScore(metric, result.score)],
        ['95% interval', formatRange(metric, range)],
        ['Time', formatSeconds(result.seconds)],
      ],
    };
  });
  const guessing = baseline[SCORE_OF[metric]] ?? 0.5;
  return (
    <Figure
      bare
      title="Leaderboard"
      caption={finished.some(({ sample }) => sample) && '* Trained on a sample.'}
      legend={[
        { label: 'Best, or too close to tell', color: MUTED },
        { label: 'Clearly behind', color: MUTED, hollow: true },
        { label: '95% interval', color: MUTED, dash: '0' },
        { label: `Guessing the largest class, ${formatScore(metric, guessing)}`, color: MUTED, dash: '4 4' },
      ]}
    >
      <IntervalChart
        title={`${metricName} of each algorithm, with its 95% interval`}
        rows={rows}
        axisLabel={metricName}
        reference={guessing}
        rowHeight={26}
        labelWidth={16 + 6.2 * Math.max(...rows.map(({ label }) => label.length))}
        format={(value) => (metric === 'auc' ? formatNumber(value) : `${formatNumber(100 * value)}%`)}
        onSelect={open && ((index) => open('detail', finished[index]))}
      />
    </Figure>
  );
}
