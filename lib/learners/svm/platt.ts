// Platt (1999), Probabilistic outputs for support vector machines; Newton's method as in Lin, Lin and Weng (2007).
import { mean, sum } from '@/lib/core/statistics';
import { sigmoid } from '../probabilities';

const MOST_STEPS = 50;
const MOST_HALVINGS = 20;
const RIDGE = 1e-9;
/** With fewer rows on either side than this, the slope is not fitted but given a usual value. */
const LEAST_ROWS = 3;
const USUAL_SLOPE = 2;

/** A margin's log odds are `slope * (margin - centre) + intercept`. */
export interface Sigmoid {
  centre: number;
  slope: number;
  intercept: number;
}

/** The log loss, and Newton's step from there. */
function assess(values: Float64Array, targets: Float64Array, slope: number, intercept: number) {
  let loss = 0;
  let bySlope = 0;
  let byIntercept = 0;
  let squares = RIDGE;
  let cross = 0;
  let weights = RIDGE;
  for (let i = 0; i < values.length; i++) {
    const logOdds = slope * values[i] + intercept;
    const likelier = sigmoid(Math.abs(logOdds));
    loss += Math.max(logOdds, 0) - targets[i] * logOdds - Math.log(likelier);
    const error = (logOdds > 0 ? likelier : 1 - likelier) - targets[i];
    const weight = likelier * (1 - likelier);
    bySlope += error * values[i];
    byIntercept += error;
    squares += weight * values[i] * values[i];
    cross += weight * values[i];
    weights += weight;
  }
  const determinant = squares * weights - cross * cross;
  const slopeStep = (cross * byIntercept - weights * bySlope) / determinant;
  const interceptStep = (cross * bySlope - squares * byIntercept) / determinant;
  return {
    slope,
    intercept,
    loss,
    slopeStep,
    interceptStep,
    promise: -slopeStep * bySlope - interceptStep * byIntercept,
  };
}

/** `hits` is 1 for the rows of the class and 0 for the others. `prior` is its share of all rows. */
export function fitSigmoid(margins: Float64Array, hits: Uint8Array, prior: number): Sigmoid {
  const positives = sum(hits);
  const negatives = hits.length - positives;
  const priorLogOdds = Math.log(prior / (1 - prior));
  if (Math.min(positives, negatives) < LEAST_ROWS)
    return { centre: 0, slope: USUAL_SLOPE, intercept: priorLogOdds };
  const targets = new Float64Array(hits).map((hit) =>
    hit ? (positives + 1) / (positives + 2) : 1 / (negatives + 2),
  );
  // Margins can differ by mere millionths where one class is rare, so they are standardised.
  const centre = mean(margins);
  const spread = Math.sqrt(mean(margins.map((margin) => (margin - centre) ** 2))) || 1;
  const values = margins.map((margin) => (margin - centre) / spread);
  let best = assess(values, targets, 0, Math.log((positives + 1) / (negatives + 1)));
  for (let step = 0; step < MOST_STEPS && best.promise > 1e-6 * best.loss; step++) {
    const from = best;
    for (let halvings = 0; best === from && halvings < MOST_HALVINGS; halvings++) {
      const length = 2 ** -halvings;
      const tried = assess(
        values,
        targets,
        from.slope + length * from.slopeStep,
        from.intercept + length * from.interceptStep,
      );
      if (tried.loss < from.loss) best = tried;
    }
    if (best === from) break;
  }
  // Margins that point the wrong way on held-out rows are noise.
  if (best.slope <= 0) return { centre, slope: 0, intercept: priorLogOdds };
  return { centre, slope: best.slope / spread, intercept: best.intercept };
}
