// What each threshold does for a tree or a list of rules.
//
// Such a model gives one probability for each of its leaves, and its leaves are not those of the folds' models, so their
// thresholds say little about its own. What carries over is how many rows are flagged: each of its own thresholds is
// promised what cross-validation found for flagging the same share of the rows.
import type { Curve } from '@/lib/evaluation/types';

function truePositivesAt({ points }: Curve, flagged: number): number {
  let [rows, found] = [0, 0];
  for (const { truePositives, falsePositives } of points) {
    const next = truePositives + falsePositives;
    if (next >= flagged) return found + ((truePositives - found) * (flagged - rows)) / (next - rows);
    [rows, found] = [next, truePositives];
  }
  return found;
}

/** `own` is the model's curve on its training rows, of which only the number flagged is used. */
export function leafCurve(heldOut: Curve, own: Curve['points']): Curve {
  const flaggedAt = (point: Curve['points'][number]) => point.truePositives + point.falsePositives;
  const scale = (heldOut.positives + heldOut.negatives) / flaggedAt(own[own.length - 1]);
  const points = own.map((point) => {
    const flagged = Math.max(1, Math.round(scale * flaggedAt(point)));
    const truePositives = Math.round(truePositivesAt(heldOut, flagged));
    return { threshold: point.threshold, truePositives, falsePositives: flagged - truePositives };
  });
  return { ...heldOut, points };
}
