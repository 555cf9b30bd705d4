import { Fragment } from 'react';
import { countOf, formatPercent } from '@/components/ui/format';
import { Meter } from '@/components/ui/meter';
import type { ClassSummary, ColumnProfile } from '@/lib/roles/types';

const LONGEST_MIDDLE_LABEL = 16;

/** Each class has a row or a column of its own, so classes need no colours: those belong to the algorithms. */
interface ClassBarsProps {
  bins: ColumnProfile['bins'];
  classes: (ClassSummary & { index: number; key: string })[];
}

export function ClassHistograms({ bins, classes }: ClassBarsProps) {
  const shares = classes.map(({ index, rows }) => bins.map((bin) => bin.rows[index] / rows));
  const middle = bins.length >> 1;
  const tallest = Math.max(...shares.flat()) || 1;
  return (
    <div
      role="img"
      aria-label="A histogram for each class"
      className="grid grid-cols-[fit-content(30%)_minmax(0,1fr)] items-end gap-x-3 gap-y-1 text-xs"
    >
      {classes.map(({ label, key, index }, row) => (
        <Fragment key={index}>
          <span className="text-right leading-tight wrap-anywhere" title={label}>
            {key}
          </span>
          <div
            className="border-line-strong flex items-end gap-px border-b"
            style={{ height: Math.max(28, 120 / classes.length) }}
          >
            {bins.map((bin, place) => (
              <span
                key={place}
                title={`${bin.label}: ${countOf(bin.rows[index], 'row')}`}
                className="bg-accent/75 hover:bg-accent flex-1 rounded-t-xs"
                style={{ height: `${(100 * shares[row][place]) / tallest}%` }}
              />
            ))}
          </div>
        </Fragment>
      ))}
      <span className="text-muted relative col-start-2 flex justify-between gap-4 tabular-nums">
        <span>{bins[0].label}</span>
        {bins.length > 4 && bins[middle].label.length <= LONGEST_MIDDLE_LABEL && (
          <span
            className="absolute -translate-x-1/2 whitespace-nowrap max-lg:hidden"
            style={{ left: `${(100 * (middle + 0.5)) / bins.length}%` }}
          >
            {bins[middle].label}
          </span>
        )}
        <span className="text-right">{bins[bins.length - 1].label}</span>
      </span>
    </div>
  );
}

export function LevelBars({ bins, classes }: ClassBarsProps) {
  return (
    <div
      role="img"
      aria-label="Each level’s share of each class"
      className="grid items-center gap-x-3 gap-y-1 text-xs"
      style={{ gridTemplateColumns: `fit-content(35%) repeat(${classes.length}, minmax(0, 1fr))` }}
    >
      <span />
      {classes.map(({ label, key, index }) => (
        <span key={index} className="self-end leading-tight font-medium wrap-anywhere" title={label}>
          {key}
        </span>
      ))}
      {bins.map((bin, place) => (
        <Fragment key={place}>
          <span className="leading-tight wrap-anywhere">{bin.label}</span>
          {classes.map(({ index, rows }) => (
            <span key={index} className="flex items-center gap-1.5" title={countOf(bin.rows[index], 'row')}>
              <Meter share={bin.rows[index] / rows} className="flex-1" />
              {classes.length <= 3 && (
                <span className="text-muted w-8 tabular-nums">
                  {formatPercent(bin.rows[index] / rows, 0)}
                </span>
              )}
            </span>
          ))}
        </Fragment>
      ))}
    </div>
  );
}
