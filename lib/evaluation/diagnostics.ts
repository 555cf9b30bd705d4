import { sum } from '@/lib/core/statistics';
import { forEachTie, type Answers } from './metrics';
import type { CurvePoint, Diagnostics } from './types';

/** A point is kept once either rate has moved this far, which bounds a curve at about 200 points. */
const CURVE_STEP = 0.01;

function curvePoints(answers: Answers, positive: number, positives: number, negatives: number): CurvePoint[] {
  const points: CurvePoint[] = [];
  let [truePositives, falsePositives] = [positives, negatives];
  forEachTie(answers, positive, (tie) => {
    const last = points.at(-1);
    const tiedNegatives = tie.to - tie.from - tie.positives;
    // The step past this tie counts too, so that both ends of a large tie are kept.
    if (
      !last ||
      tie.to === tie.order.length ||
      last.truePositives - truePositives + tie.positives > CURVE_STEP * positives ||
      last.falsePositives - falsePositives + tiedNegatives > CURVE_STEP * negatives
    ) {
      points.push({ threshold: tie.score, truePositives, falsePositives });
    }
    truePositives -= tie.positives;
    falsePositives -= tiedNegatives;
  });
  return points.reverse();
}

export function diagnose(
  answers: Answers,
  classes: readonly string[],
  positive: number,
  scoreKind: Diagnostics['curve']['scoreKind'],
): Diagnostics {
  const confusion = classes.map(() => classes.map(() => 0));
  answers.actual.forEach((actual, i) => confusion[actual][answers.labels[i]]++);
  const perClass = classes.map((label, k) => {
    const [rows, predicted] = [sum(confusion[k]), sum(confusion.map((counts) => counts[k]))];
    const hits = confusion[k][k];
    return {
      label,
      rows,
      precision: predicted > 0 ? hits / predicted : null,
      recall: rows > 0 ? hits / rows : null,
    };
  });
  const positives = perClass[positive].rows;
  const negatives = answers.actual.length - positives;
  const points = curvePoints(answers, positive, positives, negatives);
  return {
    classes: [...classes],
    confusion,
    perClass,
    curve: { positiveClass: classes[positive], positives, negatives, scoreKind, points },
  };
}
