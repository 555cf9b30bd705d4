'use client';

import { CartesianGrid, Line, LineChart, ReferenceDot, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import { Figure } from '@/components/charts/figure';
import {
  GRID,
  GUIDE,
  INK,
  MARGIN,
  MUTED,
  TOOLTIP,
  TooltipBox,
  xAxis,
  yAxis,
} from '@/components/charts/theme';
import { formatPercent } from '@/components/ui/format';
import type { OperatingPoint } from './operating-points';

interface RateAxis {
  field: 'recall' | 'precision' | 'falseAlarmRate';
  label: string;
}

interface CurveChartProps {
  title: string;
  x: RateAxis;
  y: RateAxis;
  points: OperatingPoint[];
  /** Where guessing lies, at the left and right edges. */
  chance: [left: number, right: number];
  current: OperatingPoint;
  color: string;
}

const RATE = {
  type: 'number' as const,
  domain: [0, 1],
  ticks: [0, 0.25, 0.5, 0.75, 1],
  tickFormatter: (share: number) => formatPercent(share, 0),
};

export function CurveChart({ title, x, y, points, chance, current, color }: CurveChartProps) {
  const [currentX, currentY] = [current[x.field], current[y.field]];
  return (
    <Figure
      bare
      title={title}
      legend={[
        { label: 'Every threshold', color, dash: '0' },
        { label: 'Yours', color: INK },
        { label: 'Guessing', color: MUTED, dash: '4 4' },
      ]}
    >
      <LineChart
        responsive
        width="100%"
        height={290}
        data={points.toReversed()}
        margin={{ ...MARGIN, right: 20 }}
        aria-label={title}
      >
        <CartesianGrid {...GRID} />
        <XAxis dataKey={x.field} {...xAxis(x.label)} {...RATE} />
        <YAxis {...yAxis(y.label)} {...RATE} width={68} />
        <ReferenceLine
          segment={[
            { x: 0, y: chance[0] },
            { x: 1, y: chance[1] },
          ]}
          {...GUIDE}
        />
        <Tooltip
          {...TOOLTIP}
          content={({ payload }) => {
            const point: OperatingPoint | undefined = payload[0]?.payload;
            if (point?.threshold === undefined) return null;
            const lines = [x, y].map(({ field, label }) => [label, formatPercent(point[field])] as const);
            return <TooltipBox title={`Threshold ${point.threshold}`} lines={lines} />;
          }}
        />
        <Line dataKey={y.field} stroke={color} strokeWidth={2.25} dot={false} isAnimationActive={false} />
        {currentX !== null && currentY !== null && (
          <ReferenceDot
            x={currentX}
            y={currentY}
            r={6}
            fill={INK}
            stroke="var(--color-surface)"
            strokeWidth={2}
          />
        )}
      </LineChart>
    </Figure>
  );
}
