// Apart from the tests that need Student's t, so that pages can use it without that library.
import type { Interval } from './types';

const Z_95 = 1.959964;

/** For a 95% interval: the normal one, widened by Fisher's first correction towards Student's t. */
export const criticalValue = (units: number) => Z_95 + (Z_95 ** 3 + Z_95) / (4 * Math.max(1, units - 1));

/** Wilson's (1927) interval for a share out of `trials`. */
export function wilsonInterval(share: number, trials: number, units = Infinity): Interval {
  const z = criticalValue(units);
  const pull = z ** 2 / trials;
  const centre = share + pull / 2;
  const reach = Math.sqrt(pull * share * (1 - share) + pull ** 2 / 4);
  return [Math.max(0, (centre - reach) / (1 + pull)), Math.min(1, (centre + reach) / (1 + pull))];
}
