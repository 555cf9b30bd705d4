import { sum } from '@/lib/core/statistics';
import { PROBABILITY_STEPS } from './calibration';
import { classColumn, forEachTie, type Answers } from './metrics';
import type { CurvePoint, Diagnostics, ReliabilityBin } from './types';

/** A point is kept once either rate has moved this far, which bounds a curve at about 200 points. */
const CURVE_STEP = 0.01;
const MOST_BINS = 10;
const FEWEST_ROWS_A_BIN = 20;

export const printed = (probability: number) =>
  Math.round(probability * PROBABILITY_STEPS) / PROBABILITY_STEPS;

/** `column` has each row's printed probability of the positive class. */
export function curvePoints(column: Float64Array, actual: Int32Array, positive: number): CurvePoint[] {
  const points: CurvePoint[] = [];
  let positives = 0;
  for (let i = 0; i < actual.length; i++) if (actual[i] === positive) positives++;
  const negatives = actual.length - positives;
  let [truePositives, falsePositives] = [positives, negatives];
  forEachTie(column, actual, positive, (tie) => {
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

/** Half of a bin's size is its rows and half its probability, so that the few high ones of a rare class get bins too. */
function reliabilityOf({ probabilities, classCount, actual }: Answers, positive: number): ReliabilityBin[] {
  const column = classColumn(probabilities, classCount, positive);
  const expected = sum(column);
  const bins = [{ rows: 0, predicted: 0, observed: 0 }];
  forEachTie(column, actual, positive, ({ score, positives, from, to }) => {
    const { rows, predicted } = bins[bins.length - 1];
    const isFull = rows / column.length + predicted / expected >= 2 / MOST_BINS;
    if (isFull && Math.min(rows, column.length - from) >= FEWEST_ROWS_A_BIN)
      bins.push({ rows: 0, predicted: 0, observed: 0 });
    const bin = bins[bins.length - 1];
    bin.rows += to - from;
    bin.predicted += score * (to - from);
    bin.observed += positives;
  });
  return bins.map(({ rows, predicted, observed }) => ({
    rows,
    predicted: printed(predicted / rows),
    observed: printed(observed / rows),
  }));
}

/** `delivered` has the answers' probabilities on the scale of the model that is handed over, for its thresholds. */
export function diagnose(
  answers: Answers,
  delivered: Float64Array,
  classes: readonly string[],
  positive: number,
): Diagnostics {
  const confusion = classes.map(() => classes.map(() => 0));
  for (let i = 0; i < answers.actual.length; i++) confusion[answers.actual[i]][answers.labels[i]]++;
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
  const column = classColumn(delivered, classes.length, positive);
  for (let i = 0; i < column.length; i++) column[i] = printed(column[i]);
  const points = curvePoints(column, answers.actual, positive);
  return {
    classes: [...classes],
    confusion,
    perClass,
    curve: { positiveClass: classes[positive], positives, negatives, scoreKind: 'probability', points },
    reliability: reliabilityOf(answers, positive),
  };
}
