import { SlidersHorizontal } from 'lucide-react';
import { Figure } from '@/components/charts/figure';
import { IntervalChart } from '@/components/charts/interval-chart';
import { PointChart } from '@/components/charts/point-chart';
import { linearScale, logScale } from '@/components/charts/scales';
import { Card } from '@/components/ui/card';
import { useCatalog } from '@/components/ui/catalog';
import { EmptyState } from '@/components/ui/empty-state';
import { capitalise, formatPercent, formatSeconds } from '@/components/ui/format';
import type { Comparison } from '@/lib/studies/comparison/compare';
import type { TuningGain } from '@/lib/studies/comparison/tuning';

/** Times are recorded to a tenth of a millisecond, and a logarithmic axis has no zero. */
const SHORTEST_MILLISECONDS = 0.1;

export function ScoreAgainstTime({
  comparison: { standings },
  metric,
}: {
  comparison: Comparison;
  metric: string;
}) {
  const catalog = useCatalog();
  const points = standings.flatMap(({ algorithm, meanScore, medianSeconds }) => {
    if (medianSeconds === null) return [];
    const { name, color, shape } = catalog.algorithm(algorithm);
    const tooltip = [
      [`Mean ${metric}`, formatPercent(meanScore)],
      ['Median time', formatSeconds(medianSeconds)],
    ] as const;
    return {
      name,
      color,
      shape,
      tooltip,
      large: true,
      named: true,
      x: Math.max(SHORTEST_MILLISECONDS, 1000 * medianSeconds),
      y: 100 * meanScore,
    };
  });
  const title = `${capitalise(metric)} against time`;
  const [xLabel, yLabel] = ['Median time (ms)', `Mean ${metric} (%)`];
  return (
    <Figure
      id="time"
      title={title}
      caption="Higher and further left is better. The time is for all five folds of one dataset."
      numbers={{
        columns: ['Algorithm', yLabel, xLabel],
        rows: points.map(({ name, x, y }) => [name, y, x]),
        digits: 1,
      }}
      legend={points.map(({ name, color, shape }) => ({ label: name, color, shape }))}
      download="whichfit-score-against-time"
    >
      <PointChart
        title={title}
        points={points}
        x={{ ...logScale(points.map(({ x }) => x)), label: `${xLabel}, logarithmic` }}
        y={{ ...linearScale(points.map(({ y }) => y)), label: yLabel }}
        height={Math.max(350, 24 * points.length)}
      />
    </Figure>
  );
}

const signed = (share: number) => `${share < 0 ? '−' : '+'}${Math.abs(100 * share).toFixed(2)}`;

export function TuningGains({ gains }: { gains: readonly TuningGain[] }) {
  const catalog = useCatalog();
  if (gains.length === 0) {
    return (
      <Card id="tuning" title="What tuning gains">
        <EmptyState icon={<SlidersHorizontal />} title="No tuned results">
          The corpus has no tuned results for these algorithms. You can still tune on your own table, from its
          results page.
        </EmptyState>
      </Card>
    );
  }
  const [most] = gains;
  return (
    <Figure
      id="tuning"
      title="What tuning gains"
      caption={`The largest mean gain, over ${most.datasets} two-class datasets, is ${signed(most.meanGain)} points of accuracy, for ${catalog.algorithm(most.algorithm).name}. Tuning it takes ${most.timeFactor.toFixed(1)} times as long. Lines are 95% intervals.`}
      numbers={{
        columns: [
          'Algorithm',
          'Mean gain (points)',
          '95% from',
          '95% to',
          'Datasets',
          'Better',
          'Worse',
          'Times as long',
        ],
        rows: gains.map((gain) => [
          catalog.algorithm(gain.algorithm).name,
          100 * gain.meanGain,
          ...gain.interval.map((end) => 100 * end),
          gain.datasets,
          gain.better,
          gain.worse,
          gain.timeFactor,
        ]),
        digits: 2,
      }}
      download="whichfit-tuning-gains"
      view={{ metric: 'accuracy' }}
    >
      <IntervalChart
        title="Mean gain from tuning"
        axisLabel="Accuracy gained (points)"
        reference={0}
        rows={gains.map(({ algorithm, meanGain, interval, better, worse, timeFactor }) => {
          const { name, color, shape } = catalog.algorithm(algorithm);
          return {
            label: name,
            color,
            shape,
            value: 100 * meanGain,
            range: [100 * interval[0], 100 * interval[1]],
            tooltip: [
              ['Mean gain', `${signed(meanGain)} points`],
              ['Better on', better],
              ['Worse on', worse],
              ['Time', `× ${timeFactor.toFixed(0)}`],
            ],
          };
        })}
      />
    </Figure>
  );
}
