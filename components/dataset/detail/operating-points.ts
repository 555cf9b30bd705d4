import type { Curve, CurvePoint, Diagnostics } from '@/lib/evaluation/types';
import { ratesOf } from '@/lib/model/rule';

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

export function operatingPoint(curve: Curve, point: Omit<CurvePoint, 'threshold'>): OperatingPoint {
  const { recall, precision } = ratesOf(curve, point);
  const { truePositives: found, falsePositives: falseAlarms } = point;
  return {
    found,
    falseAlarms,
    recall: recall ?? 0,
    precision,
    falseAlarmRate: falseAlarms / curve.negatives,
  };
}

/** From the lowest threshold to the highest. */
export function curvePoints(curve: Curve): (OperatingPoint & { threshold: number })[] {
  return curve.points
    .map((point) => ({ ...operatingPoint(curve, point), threshold: point.threshold }))
    .reverse();
}

/** The decisions that the leaderboard scored, read from the confusion matrix. */
export function standardPoint({ classes, confusion, curve }: Diagnostics): OperatingPoint {
  const positive = classes.indexOf(curve.positiveClass);
  const called = confusion.reduce((total, counts) => total + counts[positive], 0);
  const truePositives = confusion[positive][positive];
  return operatingPoint(curve, { truePositives, falsePositives: called - truePositives });
}
