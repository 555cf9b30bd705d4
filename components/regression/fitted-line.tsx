import { Curve, useXAxisScale, useYAxisScale, ZIndexLayer } from 'recharts';
import type { Scale } from '@/components/charts/scales';
import { INK } from '@/components/charts/theme';

const STEPS = 80;
const ABOVE_POINTS = 700;

/** To a scale on which the axis is even, and back. */
const STRAIGHTEN: Record<Scale['scale'], [(value: number) => number, (place: number) => number]> = {
  linear: [Number, Number],
  log: [Math.log, Math.exp],
  symlog: [Math.asinh, Math.sinh],
};

/** In many steps, since a logarithmic axis or feature bends it. */
export function FittedLine({ x, y, at }: { x: Scale; y: Scale; at(value: number): number }) {
  const [toX, toY] = [useXAxisScale(), useYAxisScale()];
  const [there, back] = STRAIGHTEN[x.scale];
  const [low, high] = x.domain.map((end) => there(end));
  const points = Array.from({ length: STEPS + 1 }, (_, step) => back(low + (step / STEPS) * (high - low)))
    .filter((value) => at(value) >= y.domain[0] && at(value) <= y.domain[1])
    .map((value) => ({ x: toX?.(value) ?? 0, y: toY?.(at(value)) ?? 0 }));
  return (
    <ZIndexLayer zIndex={ABOVE_POINTS}>
      <Curve points={points} stroke={INK} strokeWidth={2} fill="none" pointerEvents="none" />
    </ZIndexLayer>
  );
}
