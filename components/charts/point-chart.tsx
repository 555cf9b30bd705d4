'use client';

import Link from 'next/link';
import type { ReactNode } from 'react';
import { CartesianGrid, Scatter, ScatterChart, Tooltip, XAxis, YAxis } from 'recharts';
import { MARKER_PATHS, type MarkerShape } from '@/components/ui/marker';
import { markerPaint } from './legend';
import { PointNames } from './point-names';
import type { Scale } from './scales';
import { formatTick, GRID, MARGIN, TOOLTIP, TooltipBox, xAxis, yAxis, type TooltipLine } from './theme';

export interface ChartPoint {
  name: string;
  x: number;
  y: number;
  color: string;
  shape?: MarkerShape;
  hollow?: boolean;
  opacity?: number;
  large?: boolean;
  /** With its name beside it. */
  named?: boolean;
  href?: string;
  tooltip: readonly TooltipLine[];
}

export interface PointAxis extends Scale {
  label: string;
  format?(value: number): string;
}

interface PointChartProps {
  /** Names the chart for screen readers. */
  title: string;
  /** Later points are drawn over earlier ones. */
  points: readonly ChartPoint[];
  x: PointAxis;
  y: PointAxis;
  height?: number;
  /** More recharts parts. */
  children?: ReactNode;
}

function Mark({ point, x, y }: { point: ChartPoint; x: number; y: number }) {
  const mark = (
    <g transform={`translate(${x} ${y})`} opacity={point.opacity}>
      <circle r={7} fill="transparent" />
      <path
        d={MARKER_PATHS[point.shape ?? 'circle']}
        transform={`scale(${point.large ? 1.5 : 0.9})`}
        stroke="var(--color-surface)"
        strokeWidth={0.6}
        {...markerPaint(point.color, point.hollow)}
      />
    </g>
  );
  if (!point.href) return mark;
  // Hundreds of tab stops would trap the keyboard, so pages also list these links in a table.
  return (
    <Link href={point.href} prefetch={false} tabIndex={-1} aria-label={point.name}>
      {mark}
    </Link>
  );
}

export function PointChart({ title, points, x, y, height = 380, children }: PointChartProps) {
  const axisProps = ({ scale, domain, ticks, format = formatTick }: PointAxis) => ({
    type: 'number' as const,
    scale,
    domain,
    ticks,
    tickFormatter: format,
  });
  return (
    <ScatterChart responsive width="100%" height={height} margin={MARGIN} aria-label={title}>
      <CartesianGrid {...GRID} />
      <XAxis dataKey="x" {...xAxis(x.label)} {...axisProps(x)} />
      <YAxis dataKey="y" {...yAxis(y.label)} {...axisProps(y)} />
      <Tooltip
        {...TOOLTIP}
        cursor={false}
        content={({ payload }) => {
          const point: ChartPoint | undefined = payload[0]?.payload.point;
          return point && <TooltipBox title={point.name} lines={point.tooltip} />;
        }}
      />
      <Scatter
        data={points.map((point) => ({ x: point.x, y: point.y, point }))}
        isAnimationActive={false}
        shape={({ cx = 0, cy = 0, payload }) => <Mark point={payload.point} x={cx} y={cy} />}
      />
      {children}
      <PointNames points={points.filter((point) => point.named)} />
    </ScatterChart>
  );
}
