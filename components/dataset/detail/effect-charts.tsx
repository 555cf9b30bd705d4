'use client';

import { CartesianGrid, Line, LineChart, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import { AXIS, formatTick, GRID, GUIDE, MARGIN, TOOLTIP, TooltipBox } from '@/components/charts/theme';
import { formatPercent } from '@/components/ui/format';
import { Meter } from '@/components/ui/meter';

interface Point {
  label: string;
  value: number | null;
  chance: number;
}

interface EffectChartProps {
  points: Point[];
  average: number;
  /** The chance at which the scale ends. */
  end: number;
}

const write = (chance: number, end: number) => formatPercent(chance, end > 0.1 ? 0 : 1);

export function EffectBars({ points, average, end }: EffectChartProps) {
  return (
    <ul className="grid grid-cols-[fit-content(50%)_minmax(0,1fr)_auto] gap-x-3 gap-y-1.5 text-xs">
      {points.map(({ label, chance }, index) => (
        <li key={index} className="col-span-full grid grid-cols-subgrid items-center">
          <span className="leading-tight wrap-anywhere">{label}</span>
          <span className="relative">
            <Meter share={chance / end} />
            <span
              className="border-ink absolute -inset-y-1.5 border-l border-dashed"
              style={{ left: `${(100 * average) / end}%` }}
            />
          </span>
          <span className="text-right tabular-nums">{write(chance, end)}</span>
        </li>
      ))}
    </ul>
  );
}

export function EffectLine({ name, points, average, end }: EffectChartProps & { name: string }) {
  return (
    <>
      <LineChart
        responsive
        width="100%"
        height={150}
        data={points}
        margin={MARGIN}
        aria-label={`The chance along ${name}`}
      >
        <CartesianGrid {...GRID} vertical={false} />
        <XAxis
          {...AXIS}
          type="number"
          dataKey="value"
          domain={['dataMin', 'dataMax']}
          ticks={points.flatMap(({ value }) => value ?? [])}
          tickFormatter={(tick) => points.find(({ value }) => value === tick)?.label ?? ''}
          interval="preserveStartEnd"
          minTickGap={20}
        />
        <YAxis
          {...AXIS}
          axisLine={false}
          width={42}
          domain={[0, end]}
          ticks={[0, end / 2, end]}
          tickFormatter={(share) => `${formatTick(100 * share)}%`}
        />
        <ReferenceLine y={average} {...GUIDE} />
        <Tooltip
          {...TOOLTIP}
          content={({ payload }) => {
            const point: Point | undefined = payload[0]?.payload;
            return (
              point && <TooltipBox title={point.label} lines={[['Chance', formatPercent(point.chance)]]} />
            );
          }}
        />
        <Line
          dataKey="chance"
          stroke="var(--color-accent)"
          strokeWidth={2}
          dot={{ fill: 'var(--color-accent)', r: 1.5 }}
          isAnimationActive={false}
        />
      </LineChart>
      <p className="sr-only print:hidden">
        {points.map(({ label, chance }) => `${write(chance, end)} at ${label}`).join(', ')}
      </p>
    </>
  );
}
