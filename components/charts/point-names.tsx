import { DefaultZIndexes, usePlotArea, useXAxisScale, useYAxisScale, ZIndexLayer } from 'recharts';
import { placeNames } from './place-names';
import { INK, MUTED, shortened } from './theme';

const LETTER_WIDTH = 6.6;
const LINE_HEIGHT = 14;

/** A halo keeps the text readable over marks. */
const STYLE = {
  fill: INK,
  fontSize: 12,
  fontWeight: 500,
  stroke: 'var(--color-surface)',
  strokeWidth: 3,
  paintOrder: 'stroke',
};

/** A name with no room is left to the tooltip. */
export function PointNames({ points }: { points: readonly { name: string; x: number; y: number }[] }) {
  const [toX, toY, area] = [useXAxisScale(), useYAxisScale(), usePlotArea()];
  if (!toX || !toY || !area) return null;
  const marks = points.map(({ name, x, y }) => {
    const text = shortened(name);
    return { text, width: text.length * LETTER_WIDTH, x: toX(x) ?? 0, y: toY(y) ?? 0 };
  });
  const names = placeNames(marks, LINE_HEIGHT, area).map((placement, index) => {
    if (!placement) return null;
    const [{ box, leader }, { x, y, text }] = [placement, marks[index]];
    return (
      <g key={index} pointerEvents="none">
        {leader && <path d={`M${x} ${y}L${leader.x} ${leader.y}`} stroke={MUTED} strokeWidth={0.8} />}
        <text x={box.x + box.width / 2} y={box.y + box.height / 2} dy="0.35em" textAnchor="middle" {...STYLE}>
          {text}
        </text>
      </g>
    );
  });
  return <ZIndexLayer zIndex={DefaultZIndexes.label}>{names}</ZIndexLayer>;
}
