'use client';

import { CartesianGrid, ErrorBar, Line, LineChart, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import { Figure } from '@/components/charts/figure';
import {
  formatTick,
  GRID,
  GUIDE,
  MARGIN,
  MUTED,
  TOOLTIP,
  TooltipBox,
  xAxis,
  yAxis,
} from '@/components/charts/theme';
import { countOf, formatCount, formatPercent } from '@/components/ui/format';
import { sum } from '@/lib/core/statistics';
import type { Diagnostics, ReliabilityBin } from '@/lib/evaluation/types';
import { wilsonInterval } from '@/lib/evaluation/wilson';

/** A rare class's chances may all be small. */
const AXIS_ENDS = [0.02, 0.04, 0.1, 0.2, 0.4, 0.6];

export function Reliability({ diagnostics, color }: { diagnostics: Diagnostics; color: string }) {
  const { reliability, curve } = diagnostics;
  if (!reliability) return null;
  const bins = reliability.map((bin) => {
    const [low, high] = wilsonInterval(bin.observed, bin.rows);
    return { ...bin, high, margin: [bin.observed - low, high - bin.observed] };
  });
  const highest = Math.max(...bins.flatMap(({ predicted, high }) => [predicted, high]));
  const end = AXIS_ENDS.find((candidate) => candidate >= highest) ?? 1;
  const axis = {
    type: 'number' as const,
    domain: [0, end],
    ticks: [0, 0.25, 0.5, 0.75, 1].map((share) => share * end),
    tickFormatter: (share: number) => `${formatTick(100 * share)}%`,
  };
  const expected = sum(bins.map(({ rows, predicted }) => rows * predicted));
  return (
    <Figure
      title="Can its chances be trusted?"
      caption={`The reliability curve. Held-out rows are grouped by the chance of “${curve.positiveClass}” that they were given; on the diagonal, that chance came true as often as it said. The chances add up to ${countOf(Math.round(expected), 'row')}, and there were ${formatCount(curve.positives)}.`}
      legend={[
        { label: 'A group of rows, with its 95% interval', color },
        { label: 'Perfectly reliable', color: MUTED, dash: '4 4' },
      ]}
      numbers={{
        columns: ['Chance given', 'Came true', 'Rows'],
        rows: bins.map(({ predicted, observed, rows }) => [predicted, observed, rows]),
        digits: 3,
      }}
    >
      <div className="max-w-xl">
        <LineChart
          responsive
          width="100%"
          height={320}
          data={bins}
          margin={{ ...MARGIN, right: 20 }}
          aria-label="Reliability curve"
        >
          <CartesianGrid {...GRID} />
          <XAxis dataKey="predicted" {...xAxis('Chance given')} {...axis} />
          <YAxis {...yAxis('Came true')} {...axis} width={68} />
          <ReferenceLine
            segment={[
              { x: 0, y: 0 },
              { x: end, y: end },
            ]}
            {...GUIDE}
          />
          <Tooltip
            {...TOOLTIP}
            content={({ payload }) => {
              const bin: ReliabilityBin | undefined = payload[0]?.payload;
              if (!bin) return null;
              const lines = [
                ['Chance given', formatPercent(bin.predicted)],
                ['Came true', formatPercent(bin.observed)],
              ] as const;
              return <TooltipBox title={countOf(bin.rows, 'row')} lines={lines} />;
            }}
          />
          <Line
            dataKey="observed"
            stroke={color}
            strokeWidth={2}
            dot={{ fill: color, r: 3 }}
            isAnimationActive={false}
          >
            <ErrorBar dataKey="margin" width={0} stroke={color} opacity={0.5} isAnimationActive={false} />
          </Line>
        </LineChart>
      </div>
    </Figure>
  );
}
