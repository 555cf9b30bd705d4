import { formatNumber } from '@/components/ui/format';
import type { Diagnostics } from '@/lib/evaluation/types';

/** What one way of deciding does to the positive class. */
export interface OperatingPoint {
  /** Absent for the analysis's own decisions. */
  threshold?: number;
  found: number;
  falseAlarms: number;
  recall: number;
  /** Null where nothing is called positive. */
  precision: number | null;
  falseAlarmRate: number;
}

function pointOf(
  { positives, negatives }: Diagnostics['curve'],
  found: number,
  falseAlarms: number,
): OperatingPoint {
  return {
    found,
    falseAlarms,
    recall: found / positives,
    precision: found + falseAlarms > 0 ? found / (found + falseAlarms) : null,
    falseAlarmRate: falseAlarms / negatives,
  };
}

/** From the lowest threshold to the highest, as a slider runs. */
export function curvePoints({ curve }: Diagnostics): (OperatingPoint & { threshold: number })[] {
  return curve.points
    .map(({ threshold, truePositives, falsePositives }) => ({
      ...pointOf(curve, truePositives, falsePositives),
      threshold,
    }))
    .reverse();
}

/** The decisions that the leaderboard scored, read from the confusion matrix. */
export function standardPoint({ classes, confusion, curve }: Diagnostics): OperatingPoint {
  const positive = classes.indexOf(curve.positiveClass);
  const called = confusion.reduce((total, counts) => total + counts[positive], 0);
  return pointOf(curve, confusion[positive][positive], called - confusion[positive][positive]);
}

/** The index of the point that calls about as many rows positive as `wanted` does. */
export function nearestPoint(points: readonly OperatingPoint[], wanted: OperatingPoint): number {
  const gaps = points.map(({ found, falseAlarms }) =>
    Math.abs(found + falseAlarms - wanted.found - wanted.falseAlarms),
  );
  return gaps.indexOf(Math.min(...gaps));
}

/** Confident models crowd their scores just under 1, where three digits would make them all look alike. */
export function formatThreshold(threshold: number): string {
  return threshold > 0.999 && threshold < 1
    ? `1 − ${(1 - threshold).toExponential(1)}`
    : formatNumber(threshold);
}
