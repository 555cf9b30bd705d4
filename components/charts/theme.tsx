import type { ReactNode } from 'react';
import { shorten } from '@/lib/core/wording';

export const MUTED = 'var(--color-muted)';
export const INK = 'var(--color-ink)';

/** Spread these into recharts' parts: `<CartesianGrid {...GRID} />`, `<XAxis {...xAxis('Rows')} />`. */
export const GRID = { stroke: 'var(--color-line)', strokeDasharray: '0' };
export const MARGIN = { top: 8, right: 16, bottom: 0, left: 0 };
export const GUIDE = { stroke: MUTED, strokeDasharray: '4 4' };
export const TOOLTIP = {
  isAnimationActive: false,
  cursor: { stroke: 'var(--color-line-strong)', fill: 'var(--color-sunken)' },
  wrapperStyle: { outline: 'none', zIndex: 10 },
};

export const AXIS = {
  stroke: 'var(--color-line-strong)',
  tick: { fill: MUTED, fontSize: 12 },
  tickLine: false,
};
const LABEL = { fill: MUTED, fontSize: 12, fontWeight: 500 };

export function xAxis(label: string) {
  return {
    ...AXIS,
    height: 46,
    label: { ...LABEL, value: label, position: 'insideBottom' as const, offset: 4 },
  };
}

export function yAxis(label: string) {
  const placement = {
    angle: -90,
    position: 'insideLeft' as const,
    offset: 8,
    style: { textAnchor: 'middle' as const },
  };
  return { ...AXIS, width: 60, axisLine: false, label: { ...LABEL, value: label, ...placement } };
}

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 6 });
const plain = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 6 });

/** For round ticks. Short enough for a crowded axis: 20K, 0.25, 2e-4. */
export function formatTick(value: number): string {
  const size = Math.abs(value);
  if (size >= 10_000) return compact.format(value);
  return size > 0 && size < 0.001 ? Number(value.toPrecision(6)).toExponential() : plain.format(value || 0);
}

const LONGEST_NAME = 28;

/** A name that is drawn inside a chart, where nothing wraps. */
export function shortened(name: string): string {
  return shorten(name, LONGEST_NAME);
}

export type TooltipLine = readonly [label: ReactNode, value: ReactNode];

/** What a tooltip's `content` returns. */
export function TooltipBox({ title, lines = [] }: { title: ReactNode; lines?: readonly TooltipLine[] }) {
  return (
    <div role="status" className="bg-surface shadow-float max-w-64 rounded-lg border px-3 py-2 text-xs">
      <p className="font-semibold wrap-anywhere">{title}</p>
      {lines.map(([label, value], index) => (
        <p key={index} className="flex justify-between gap-4">
          <span className="text-muted">{label}</span>
          <span className="text-right tabular-nums">{value}</span>
        </p>
      ))}
    </div>
  );
}
