// Whether something is commoner in the new rows than chance would make it in another sample of the same population.

/** So many rows, of so many. */
export type Count = readonly [count: number, of: number];

/** Chance passes this about once in 250,000 comparisons, so a table of hundreds of columns raises no false alarm. */
const LEAST_G = 20;
/** Something that training never showed is worth a warning in this share of the rows, however few they are. */
const NOTABLE_SHARE = 0.1;

export function shareOf([count, of]: Count): number {
  return count / Math.max(1, of);
}

function logLikelihood([count, of]: Count): number {
  const term = (part: number) => (part > 0 ? part * Math.log(part / of) : 0);
  return term(count) + term(of - count);
}

/** The G-test of two shares, one-sided. It assumes nothing about how the values are distributed. */
export function isCommoner(now: Count, before: Count): boolean {
  const pooled: Count = [now[0] + before[0], now[1] + before[1]];
  const g = 2 * (logLikelihood(now) + logLikelihood(before) - logLikelihood(pooled));
  return shareOf(now) > shareOf(before) && g > LEAST_G;
}

/** For cells that a model cannot use, of which any sample may have a few. */
export function isUnexpected(now: Count, before: Count): boolean {
  if (before[0] === 0 && shareOf(now) >= NOTABLE_SHARE) return true;
  // The margin allows for `before` being an estimate, as it is for unseen levels.
  const margin = Math.min(before[0], before[1] - before[0]) / 2;
  return isCommoner(now, [before[0] + margin, before[1]]);
}
