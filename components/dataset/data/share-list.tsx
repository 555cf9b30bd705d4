'use client';

import { formatCount, formatPercent } from '@/components/ui/format';
import { Meter } from '@/components/ui/meter';
import { useShowMore } from '@/components/ui/show-more';

const FIRST_COUNT = 10;

interface ShareListProps {
  title: string;
  items: readonly { label: string; rows: number }[];
  total: number;
  empty?: string;
  /** Nothing waits behind a button. */
  complete?: boolean;
}

/** Counts as bars. */
export function ShareList({ title, items, total, empty, complete }: ShareListProps) {
  const more = useShowMore(items.length, complete ? Infinity : FIRST_COUNT);
  return (
    <div className="min-w-0">
      <h3 className="mb-2 break-after-avoid text-sm font-semibold wrap-anywhere">{title}</h3>
      {items.length === 0 && <p className="text-muted text-sm">{empty}</p>}
      <ul className="space-y-1">
        {items.slice(0, more.count).map(({ label, rows }) => (
          <li
            key={label}
            className="grid break-inside-avoid grid-cols-[minmax(0,2fr)_minmax(0,1fr)_minmax(3rem,auto)_3rem] items-center gap-3 text-sm tabular-nums"
          >
            <span className="leading-tight wrap-anywhere">{label}</span>
            <Meter share={rows / total} />
            <span className="text-right">{formatCount(rows)}</span>
            <span className="text-muted text-right">{formatPercent(rows / total)}</span>
          </li>
        ))}
      </ul>
      {more.button}
    </div>
  );
}
