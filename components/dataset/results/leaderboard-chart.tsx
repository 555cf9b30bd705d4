'use client';

import { useState } from 'react';
import { Figure } from '@/components/charts/figure';
import { IntervalChart, type IntervalRow } from '@/components/charts/interval-chart';
import { formatTick, MUTED } from '@/components/charts/theme';
import { Button } from '@/components/ui/button';
import { useCatalog } from '@/components/ui/catalog';
import { capitalise, formatSeconds } from '@/components/ui/format';
import { measuredOf, type Report } from '@/lib/analysis/report';
import { isPercentage } from '@/lib/evaluation/score-text';
import { METRIC_NAMES, SCORE_OF, scoreOf } from '@/lib/evaluation/types';
import { formatRange, formatScore, keyOf, rankedOf, resultOf, standingOf } from '../candidates';
import { useCandidateName, type OpenResult } from '../chosen-result';

/** Those far behind would squeeze the leaders into a corner, and the table has them all. */
const FIRST_ROWS = 10;

export function LeaderboardChart({ report, open }: { report: Report; open?: OpenResult }) {
  const catalog = useCatalog();
  const nameOf = useCandidateName();
  const { metric, baseline } = report.evaluation;
  const metricName = capitalise(METRIC_NAMES[metric]);
  const [showsAll, setShowsAll] = useState(false);
  const all = rankedOf(report).flatMap((result) => measuredOf(result) ?? []);
  const [best, single] = [report.verdict?.best, report.verdict?.bestSingle].map((own) => own && keyOf(own));
  const leaders = all.filter((result, place) => place < FIRST_ROWS || [best, single].includes(keyOf(result)));
  const isLong = all.length > leaders.length + 2;
  const finished = isLong && !showsAll ? leaders : all;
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
      highlighted: keyOf(result) === best,
      tooltip: [
        [metricName, formatScore(metric, result.score)],
        ['95% interval', formatRange(metric, range)],
        ['Time', formatSeconds(result.seconds)],
      ],
    };
  });
  const guessing = scoreOf(baseline, metric);
  const captions = [
    finished.length < all.length && `The first ${finished.length} of ${all.length}.`,
    `The ring marks the verdict’s choice.`,
    finished.some(({ sample }) => sample) && '* Trained on a sample.',
  ];
  return (
    <Figure
      bare
      title="Leaderboard"
      caption={captions.filter(Boolean).join(' ')}
      legend={[
        { label: 'Too close to tell from the first', color: MUTED },
        { label: 'Clearly behind', color: MUTED, hollow: true },
        { label: '95% interval', color: MUTED, dash: '0' },
        { label: `Guessing the largest class, ${formatScore(metric, guessing)}`, color: MUTED, dash: '4 4' },
      ]}
    >
      <IntervalChart
        title={`${metricName} of each algorithm, with its 95% interval`}
        rows={rows}
        axisLabel={metric === 'log-loss' ? `${metricName} (lower is better)` : metricName}
        reference={guessing}
        rowHeight={26}
        labelWidth={16 + 6.2 * Math.max(...rows.map(({ label }) => label.length))}
        format={(value) => (isPercentage(metric) ? `${formatTick(100 * value)}%` : formatTick(value))}
        onSelect={open && ((index) => resultOf(report, finished[index]) && open('detail', finished[index]))}
      />
      {isLong && (
        <Button size="small" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Draw only the first' : `Draw all ${all.length}`}
        </Button>
      )}
    </Figure>
  );
}
