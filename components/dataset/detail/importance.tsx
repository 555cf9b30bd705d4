'use client';

import { Figure } from '@/components/charts/figure';
import { formatCount } from '@/components/ui/format';
import { Meter } from '@/components/ui/meter';
import type { Explanation } from '@/lib/analysis/report';
import { isPercentage } from '@/lib/evaluation/score-text';
import { METRIC_NAMES, type Metric } from '@/lib/evaluation/types';

const COLUMNS_DRAWN = 12;

/** A list and not a drawing, so that a long name wraps and is never cut. */
export function Importance({ explanation, metric }: { explanation: Explanation; metric: Metric }) {
  const { importance, importanceNote } = explanation;
  const [unit, digits] = isPercentage(metric) ? [100, 1] : [1, 3];
  const change = `${metric === 'log-loss' ? 'Rise' : 'Fall'} in ${METRIC_NAMES[metric]}${unit > 1 ? ', in points,' : ''}`;
  const write = (value: number) => (Number((unit * value).toFixed(digits)) || 0).toFixed(digits);
  const largest = Math.max(Number.MIN_VALUE, ...importance.map(({ drop }) => drop));
  const drawn =
    importance.length > COLUMNS_DRAWN
      ? ` These are the first ${COLUMNS_DRAWN} of ${formatCount(importance.length)}.`
      : '';
  return (
    <Figure
      title="Which columns matter"
      className="break-inside-avoid"
      caption={`${change} when one column is shuffled, ± one standard deviation. ${importanceNote}${drawn}`}
      numbers={{
        columns: ['Column', change.replace(/,$/, ''), 'Standard deviation'],
        rows: importance.map(({ column, drop, spread }) => [column, unit * drop, unit * spread]),
        digits: digits + 1,
      }}
    >
      <ol className="grid grid-cols-[fit-content(45%)_minmax(0,1fr)_auto] gap-x-3 gap-y-1.5 text-sm sm:gap-x-5">
        {importance.slice(0, COLUMNS_DRAWN).map(({ column, drop, spread }) => (
          <li key={column} className="col-span-full grid grid-cols-subgrid items-center">
            <span className="leading-tight wrap-anywhere">{column}</span>
            <Meter share={drop / largest} />
            <span className="text-right whitespace-nowrap tabular-nums">
              {write(drop)} <span className="text-muted text-xs">± {write(spread)}</span>
            </span>
          </li>
        ))}
      </ol>
    </Figure>
  );
}
