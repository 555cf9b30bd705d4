import { Area, CartesianGrid, ComposedChart, Tooltip, XAxis, YAxis } from 'recharts';
import type { LegendItem } from '@/components/charts/legend';
import { MarkedLine } from '@/components/charts/marked-line';
import type { Numbers } from '@/components/charts/numbers-table';
import { GRID, MARGIN, TOOLTIP, TooltipBox, xAxis, yAxis } from '@/components/charts/theme';

/** Values for k = 1, 2, ..., with a band where there is an interval. */
export interface Series extends LegendItem {
  value: readonly number[];
  low?: readonly number[];
  high?: readonly number[];
}

export interface Quantity {
  label: string;
  /** From the stored value to the shown one. */
  factor: number;
  digits: number;
}

export const share = (label: string): Quantity => ({ label: `${label} (%)`, factor: 100, digits: 1 });
export const points = (label: string): Quantity => ({ label: `${label} (points)`, factor: 1, digits: 2 });

export function curveNumbers(series: readonly Series[], { label, factor, digits }: Quantity): Numbers {
  return {
    columns: ['Ranking', 'k', label, '95% from', '95% to'],
    rows: series.flatMap(({ label, value, low, high }) =>
      value.map((_, index) => [
        label,
        index + 1,
        ...[value, low, high].map((values) => (values ? factor * values[index] : null)),
      ]),
    ),
    digits,
  };
}

interface CurveChartProps {
  title: string;
  series: readonly Series[];
  quantity: Quantity;
  /** Of the vertical axis. Charts that stand side by side share them. */
  ticks: number[];
  lastK?: number;
  height?: number;
}

export function CurveChart({
  title,
  series,
  quantity: { label, factor, digits },
  ticks,
  lastK = Infinity,
  height = 280,
}: CurveChartProps) {
  const data = Array.from(
    { length: Math.min(lastK, Math.max(...series.map(({ value }) => value.length))) },
    (_, index) => ({
      k: index + 1,
      values: series.map(({ value }) => (index < value.length ? factor * value[index] : null)),
      bands: series.map(({ low, high }) =>
        low && high ? [factor * low[index], factor * high[index]] : null,
      ),
    }),
  );
  return (
    <ComposedChart responsive width="100%" height={height} data={data} margin={MARGIN} aria-label={title}>
      <CartesianGrid {...GRID} vertical={false} />
      <XAxis
        dataKey="k"
        {...xAxis('Algorithms tried, from the top (k)')}
        interval={data.length > 10 ? 'equidistantPreserveStart' : 0}
        padding={{ left: 12, right: 4 }}
      />
      <YAxis {...yAxis(label)} domain={[ticks[0], ticks[ticks.length - 1]]} ticks={ticks} />
      <Tooltip
        {...TOOLTIP}
        content={({ label: k }) => {
          const values = data[Number(k) - 1]?.values;
          const lines = series.flatMap((line, index) =>
            values?.[index] == null ? [] : [[line.label, values[index].toFixed(digits)] as const],
          );
          return <TooltipBox title={`${label} at k = ${k}`} lines={lines} />;
        }}
      />
      {series.map(
        (line, index) =>
          line.low && (
            <Area
              key={line.label}
              dataKey={`bands.${index}`}
              stroke="none"
              fill={line.color}
              fillOpacity={0.14}
              activeDot={false}
              isAnimationActive={false}
            />
          ),
      )}
      {series.map((look, index) => (
        <MarkedLine key={look.label} dataKey={`values.${index}`} look={look} />
      ))}
    </ComposedChart>
  );
}

export const PERCENT_TICKS = [0, 25, 50, 75, 100];
