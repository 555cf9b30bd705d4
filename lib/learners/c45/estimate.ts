import type { Tally } from './tallies';

export const CONFIDENCE = 0.25;
/** The normal deviate with `CONFIDENCE` above it. */
const DEVIATE = 0.6744897501960817;
/** The simpler of two trees is kept unless it is expected to make this many more errors. */
export const SIMPLICITY_BONUS = 0.1;

/**
 * The errors expected of a leaf on new cases: its weight times the upper confidence limit of its error rate
 * (Quinlan, 1993, chapter 4). The limit is exact for no errors, Wilson's with a continuity correction from one error
 * up, and interpolated between.
 */
export function expectedErrors({ weight, errors }: Pick<Tally, 'weight' | 'errors'>): number {
  if (errors < 1) {
    const atNone = weight * (1 - CONFIDENCE ** (1 / weight));
    return errors <= 0 ? atNone : atNone + errors * (expectedErrors({ weight, errors: 1 }) - atNone);
  }
  if (errors + 0.5 >= weight) return Math.max(weight, errors);
  const corrected = errors + 0.5;
  const square = DEVIATE * DEVIATE;
  const margin = DEVIATE * Math.sqrt(corrected * (1 - corrected / weight) + square / 4);
  return (weight * (corrected + square / 2 + margin)) / (weight + square);
}
