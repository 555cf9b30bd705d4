/** Outlines centred on the origin, about 10 units across. */
export const MARKER_PATHS = {
  circle: 'M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0Z',
  square: 'M-4-4h8v8h-8Z',
  triangle: 'M0-5.2 5.4 4.2H-5.4Z',
  diamond: 'M0-5.6 5.2 0 0 5.6-5.2 0Z',
  cross: 'M-1.8-5h3.6v3.2H5v3.6H1.8V5h-3.6V1.8H-5v-3.6h3.2Z',
  star: 'M0-5.8 1.8-2.1 5.8-1.5 2.9 1.3 3.6 5.3 0 3.4-3.6 5.3-2.9 1.3-5.8-1.5-1.8-2.1Z',
  trefoil: 'M-2.7-1a3 3 0 1 1 5.4 0A3 3 0 1 1 0 3.5A3 3 0 1 1-2.7-1Z',
};
export type MarkerShape = keyof typeof MARKER_PATHS;

/** The trefoil is the blend's alone. */
const SHAPES: MarkerShape[] = ['circle', 'square', 'triangle', 'diamond', 'cross', 'star'];
const SERIES_COLORS = 20;

export function seriesColor(index: number): string {
  return `var(--color-series-${(index % SERIES_COLORS) + 1})`;
}

/** A second cue, so that colour is never the only one. A colour that comes round again has another shape. */
export function seriesShape(index: number): MarkerShape {
  return SHAPES[index % SHAPES.length];
}

export function Marker({ color, shape }: { color: string; shape: MarkerShape }) {
  return (
    <svg viewBox="-6 -6 12 12" className="size-[0.85em]! shrink-0" aria-hidden>
      <path d={MARKER_PATHS[shape]} fill={color} />
    </svg>
  );
}
