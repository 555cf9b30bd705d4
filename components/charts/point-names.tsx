import { DefaultZIndexes, usePlotArea, useXAxisScale, useYAxisScale, ZIndexLayer } from 'recharts';
import { INK } from './theme';

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const LONGEST_NAME = 24;
const LETTER_WIDTH = 6.6;
const LINE_HEIGHT = 14;
const GAP = 10;

/** A halo keeps the text readable over marks. */
const STYLE = {
  fill: INK,
  fontSize: 12,
  fontWeight: 500,
  stroke: 'var(--color-surface)',
  strokeWidth: 3,
  paintOrder: 'stroke',
};

const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const within = (a: Box, b: Box) =>
  a.x >= b.x && a.x + a.width <= b.x + b.width && a.y >= b.y - GAP && a.y + a.height <= b.y + b.height;

/** Writes each name on the first side of its point that is free. A name with no room is left to the tooltip. */
export function PointNames({ points }: { points: readonly { name: string; x: number; y: number }[] }) {
  const [toX, toY, area] = [useXAxisScale(), useYAxisScale(), usePlotArea()];
  if (!toX || !toY || !area) return null;
  const centres = points.map(({ x, y }) => ({ x: toX(x) ?? 0, y: toY(y) ?? 0 }));
  const taken: Box[] = centres.map(({ x, y }) => ({ x: x - 6, y: y - 6, width: 12, height: 12 }));
  const names = points.map(({ name }, index) => {
    const text = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
    const [width, height] = [text.length * LETTER_WIDTH, LINE_HEIGHT];
    const beside = [
      [GAP, -height / 2],
      [-GAP - width, -height / 2],
    ];
    const overAndUnder = [-width / 2, -width, 0].flatMap((left) => [
      [left, -GAP - height],
      [left, GAP],
    ]);
    const box = [...beside, ...overAndUnder]
      .map(([left, top]) => ({ x: centres[index].x + left, y: centres[index].y + top, width, height }))
      .find((candidate) => within(candidate, area) && !taken.some((other) => overlap(candidate, other)));
    if (!box) return null;
    taken.push(box);
    return (
      <text
        key={index}
        x={box.x + width / 2}
        y={box.y + height / 2}
        dy="0.35em"
        textAnchor="middle"
        pointerEvents="none"
        {...STYLE}
      >
        {text}
      </text>
    );
  });
  return <ZIndexLayer zIndex={DefaultZIndexes.label}>{names}</ZIndexLayer>;
}
