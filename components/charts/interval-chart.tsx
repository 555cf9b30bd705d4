'use client';

import type { ReactNode } from 'react';
import {
  Bar,
  BarChart,
  CartesianGrid,
  ReferenceLine,
  Tooltip,
  useChartWidth,
  useXAxisScale,
  XAxis,
  YAxis,
} from 'recharts';
import { MARKER_PATHS, type MarkerShape } from '@/components/ui/marker';
import { markerPaint } from './legend';
import { linearScale, type Scale } from './scales';
import {
  AXIS,
  formatTick,
  GRID,
  GUIDE,
  INK,
  MARGIN,
  TOOLTIP,
  TooltipBox,
  xAxis,
  type TooltipLine,
} from './theme';

export interface IntervalRow {
  /** Unique within the chart. */
  label: string;
  value: number;
  range?: readonly [low: number, high: number];
  color: string;
  shape?: MarkerShape;
  hollow?: boolean;
  highlighted?: boolean;
  tooltip: readonly TooltipLine[];
}

interface IntervalChartProps {
  /** Names the chart for screen readers. */
  title: string;
  rows: readonly IntervalRow[];
  axisLabel: string;
  /** A dashed line, such as zero or a baseline. */
  reference?: number;
  scale?: Scale;
  format?(value: number): string;
  rowHeight?: number;
  labelWidth?: number;
  onSelect?(index: number): void;
  /** More recharts parts. */
  children?: ReactNode;
}

const AXIS_HEIGHT = 54;
const LETTER_WIDTH = 6.2;

function Mark({
  row,
  y,
  height,
  onSelect,
}: {
  row: IntervalRow;
  y: number;
  height: number;
  onSelect?(): void;
}) {
  const [scale, width] = [useXAxisScale(), useChartWidth()];
  const [x, low, high] = [row.value, ...(row.range ?? [])].map((value) => scale?.(value) ?? 0);
  return (
    <g transform={`translate(0 ${y + height / 2})`} cursor={onSelect && 'pointer'} onClick={onSelect}>
      {onSelect && <rect y={-height / 2} width={width} height={height} fill="transparent" />}
      {row.range && (
        <path
          d={`M${low} 0H${high}`}
          stroke={row.color}
          strokeWidth={2.5}
          strokeLinecap="round"
          opacity={row.hollow ? 0.45 : 0.8}
        />
      )}
      {row.highlighted && <circle cx={x} r={9} fill="none" stroke={INK} strokeWidth={1.5} />}
      <path
        d={MARKER_PATHS[row.shape ?? 'circle']}
        transform={`translate(${x})`}
        {...markerPaint(row.color, row.hollow)}
      />
    </g>
  );
}

/** A row for each estimate: a marker on a line that spans its interval. */
export function IntervalChart(props: IntervalChartProps) {
  const {
    title,
    rows,
    axisLabel,
    reference,
    format = formatTick,
    rowHeight = 28,
    labelWidth = LETTER_WIDTH * Math.max(0, ...rows.map(({ label }) => label.length)) + 12,
    onSelect,
  } = props;
  const values = rows.flatMap((row) => [row.value, ...(row.range ?? [])]);
  const scale = props.scale ?? linearScale(reference === undefined ? values : [...values, reference]);
  const data = rows.map((row, index) => ({
    row,
    index,
    label: row.label,
    span: row.range ?? [row.value, row.value],
  }));
  return (
    <BarChart
      responsive
      width="100%"
      height={rows.length * rowHeight + AXIS_HEIGHT}
      layout="vertical"
      data={data}
      margin={MARGIN}
      aria-label={title}
      barCategoryGap={0}
    >
      <CartesianGrid {...GRID} horizontal={false} />
      <XAxis type="number" {...xAxis(axisLabel)} {...scale} tickFormatter={format} />
      <YAxis
        type="category"
        dataKey="label"
        {...AXIS}
        tick={{ ...AXIS.tick, fill: INK, width: 400 }}
        axisLine={false}
        width={labelWidth}
        interval={0}
      />
      {reference !== undefined && <ReferenceLine x={reference} {...GUIDE} />}
      <Tooltip
        {...TOOLTIP}
        cursor={{ fill: 'var(--color-sunken)' }}
        content={({ label }) => {
          const row = rows.find((candidate) => candidate.label === label);
          return row && <TooltipBox title={row.label} lines={row.tooltip} />;
        }}
      />
      <Bar
        dataKey="span"
        isAnimationActive={false}
        shape={({ payload, y, height }) => (
          <Mark
            row={payload.row}
            y={y}
            height={height}
            onSelect={onSelect && (() => onSelect(payload.index))}
          />
        )}
      />
      {props.children}
    </BarChart>
  );
}
