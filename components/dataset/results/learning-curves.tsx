'use client';

import { CartesianGrid, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { Figure } from '@/components/charts/figure';
import { MarkedLine } from '@/components/charts/marked-line';
import { linearScale, logScale } from '@/components/charts/scales';
import { formatTick, GRID, MARGIN, TOOLTIP, TooltipBox, xAxis, yAxis } from '@/components/charts/theme';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { useCatalog } from '@/components/ui/catalog';
import { capitalise, formatCount } from '@/components/ui/format';
import { measuredOf } from '@/lib/analysis/report';
import { isPercentage } from '@/lib/evaluation/score-text';
import { METRIC_NAMES } from '@/lib/evaluation/types';
import { formatScore, keyOf, rankedOf, type DescribedReport } from '../candidates';
import { useCandidateName } from '../chosen-result';
import { useStartRun } from '../use-start-run';

/** Those far behind would squeeze the contenders together, and the numbers have them all. */
const MOST_LINES = 8;

export function LearningCurves({ report }: { report: DescribedReport }) {
  const catalog = useCatalog();
  const nameOf = useCandidateName();
  const rerun = useStartRun(report.id);
  const { metric, course } = report.evaluation;
  const all = rankedOf(report).flatMap((result) => {
    const curve = measuredOf(result)?.learningCurve;
    const { color, shape } = catalog.algorithm(result.algorithm);
    const look = {
      label: nameOf(result),
      color,
      shape,
      hollow: result.tuned,
      dash: result.tuned ? '5 3' : '0',
    };
    return curve ? { key: keyOf(result), look, scores: curve.map(({ score }) => score) } : [];
  });
  if (!course || all.length === 0) return null;
  const { sizes } = course;
  const lines = all.slice(0, MOST_LINES);
  const data = sizes.map((rows, round) => ({ rows, scores: lines.map(({ scores }) => scores[round]) }));
  const metricName = capitalise(METRIC_NAMES[metric]);
  const drawn = lines.length < all.length ? ` The first ${lines.length} of ${all.length} are drawn.` : '';
  return (
    <Figure
      title="Learning curves"
      caption={`The algorithms race on equal, growing samples, and one stops when it is not on course to lead. A line that still improves at its end would gain from more rows.${drawn}`}
      controls={
        report.status === 'done' && (
          <Button
            size="small"
            busy={rerun.busy}
            onClick={() => rerun.run({ ...report.options, allRows: true })}
            title="Every algorithm trains on every row, which can take hours"
          >
            Run everything on all rows
          </Button>
        )
      }
      legend={lines.map(({ look }) => look)}
      download="learning-curves"
      numbers={{
        columns: ['Algorithm', ...sizes.map((rows) => `${formatCount(rows)} rows`)],
        rows: all.map(({ look, scores }) => [look.label, ...sizes.map((_, round) => scores[round] ?? null)]),
        digits: 3,
      }}
    >
      {rerun.error && <Callout tone="bad">{rerun.error}</Callout>}
      <LineChart
        responsive
        width="100%"
        height={340}
        data={data}
        margin={MARGIN}
        aria-label={`${metricName} by training rows`}
      >
        <CartesianGrid {...GRID} />
        <XAxis
          dataKey="rows"
          type="number"
          {...xAxis('Training rows')}
          {...logScale(sizes)}
          ticks={sizes}
          tickFormatter={(rows) => formatTick(Number(rows.toPrecision(3)))}
        />
        <YAxis
          type="number"
          {...yAxis(metric === 'log-loss' ? `${metricName} (lower is better)` : metricName)}
          {...linearScale(lines.flatMap(({ scores }) => scores))}
          width={68}
          tickFormatter={(value) =>
            isPercentage(metric) ? `${formatTick(100 * value)}%` : formatTick(value)
          }
        />
        <Tooltip
          {...TOOLTIP}
          content={({ label }) => {
            const round = sizes.indexOf(Number(label));
            const measured = lines.filter(({ scores }) => round in scores);
            const said = measured.map(
              ({ look, scores }) => [look.label, formatScore(metric, scores[round])] as const,
            );
            return said.length > 0 && <TooltipBox title={`${formatCount(sizes[round])} rows`} lines={said} />;
          }}
        />
        {lines.map(({ key, look }, index) => (
          <MarkedLine key={key} dataKey={`scores.${index}`} look={look} />
        ))}
      </LineChart>
    </Figure>
  );
}
