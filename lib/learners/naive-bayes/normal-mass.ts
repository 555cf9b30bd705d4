import erfc from '@stdlib/math-base-special-erfc';

/** No one cell can rule a class out. */
const LOG_LEAST_MASS = Math.log(1e-75);
const LOG_ROOT_TWO_PI = Math.log(2 * Math.PI) / 2;
/** Beyond this many standard deviations a whole tail holds less than the least mass. */
const FAR = 18.5;
/** While width * (z + 1) is under this, the series is good to about 1e-8. */
const NARROW = 0.6;

/**
 * The logarithm of the standard normal mass in an interval of `width` centred `z` >= 0 from the mean. Narrow intervals,
 * which are the usual case, take a series around the density: it is quicker than two tails and does not cancel.
 */
export function logNormalMass(z: number, width: number, logWidth: number): number {
  if (z - width / 2 > FAR) return LOG_LEAST_MASS;
  if (width * (z + 1) >= NARROW) {
    const mass = (erfc((z - width / 2) * Math.SQRT1_2) - erfc((z + width / 2) * Math.SQRT1_2)) / 2;
    return Math.max(LOG_LEAST_MASS, Math.log(mass));
  }
  const zz = z * z;
  const ww = width * width;
  const series =
    ww *
    ((zz - 1) * (1 / 24) +
      ww * ((2 - zz * (zz + 4)) * (1 / 2880) + ww * (zz * (zz * (zz + 6) + 3) - 1) * (1 / 181_440)));
  return Math.max(LOG_LEAST_MASS, logWidth - LOG_ROOT_TWO_PI - zz / 2 + series);
}
