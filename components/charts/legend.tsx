import { MARKER_PATHS, type MarkerShape } from '@/components/ui/marker';

export interface LegendItem {
  label: string;
  color: string;
  shape?: MarkerShape;
  hollow?: boolean;
  /** Drawn as a line, with this SVG dash pattern; '0' is solid. */
  dash?: string;
}

export function markerPaint(color: string, hollow = false) {
  return hollow ? { fill: 'var(--color-surface)', stroke: color, strokeWidth: 1.5 } : { fill: color };
}

export function Legend({ items }: { items: readonly LegendItem[] }) {
  return (
    <ul className="text-muted mb-2 flex flex-wrap gap-x-4 gap-y-1 text-xs">
      {items.map(({ label, color, shape, hollow, dash }) => (
        <li key={label} className="flex items-center gap-1.5">
          <svg
            viewBox={dash ? '-12 -7 24 14' : '-7 -7 14 14'}
            width={dash ? 24 : 14}
            height={14}
            className="shrink-0"
            aria-hidden
          >
            {dash && <path d="M-12 0h24" stroke={color} strokeWidth={2} strokeDasharray={dash} />}
            {(shape || !dash) && <path d={MARKER_PATHS[shape ?? 'circle']} {...markerPaint(color, hollow)} />}
          </svg>
          <span data-chart-text>{label}</span>
        </li>
      ))}
    </ul>
  );
}
