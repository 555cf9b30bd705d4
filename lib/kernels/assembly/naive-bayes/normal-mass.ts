import { RATIOS, RATIOS_A_DEVIATION } from '../layouts/naive-bayes';
import { real } from '../trees/words';

/** The logarithm of 1e-75. No one cell can rule a class out. */
const LOG_LEAST_MASS: f64 = -75 * Math.LN10;
const LOG_ROOT_TWO_PI: f64 = 0.9189385332046728;
/** Beyond this many standard deviations a whole tail holds less than the least mass. */
const FAR: f64 = 18.5;
/** While width * (z + 1) is under this, the series is good to about 1e-8. */
const NARROW: f64 = 0.6;

/** The standard normal mass above `z` >= 0. Mills' ratio has R' = zR - 1, which gives its series at a tabled point. */
function tailOf(z: f64, ratios: usize): f64 {
  const index = min(RATIOS - 1, <i32>(z * RATIOS_A_DEVIATION + 0.5));
  const point = <f64>index / RATIOS_A_DEVIATION,
    step = z - point;
  let before = real(ratios, index),
    term = (point * before - 1) * step,
    ratio = before + term;
  for (let n: f64 = 2; n < 10; n++) {
    const next = (point * term + step * before) * (step / n);
    before = term;
    ratio += term = next;
  }
  return ratio * Math.exp(-LOG_ROOT_TWO_PI - (z * z) / 2);
}

/**
 * The logarithm of the standard normal mass in an interval of `width` <= 6 centred `z` >= 0 from the mean. Narrow
 * intervals, which are the usual case, take a series around the density: it is quicker than two tails and does not cancel.
 */
export function logNormalMass(z: f64, width: f64, logWidth: f64, ratios: usize): f64 {
  const low = z - width / 2;
  if (low > FAR) return LOG_LEAST_MASS;
  if (width * (z + 1) >= NARROW) {
    const tail = tailOf(abs(low), ratios);
    return max(LOG_LEAST_MASS, Math.log((low < 0 ? 1 - tail : tail) - tailOf(z + width / 2, ratios)));
  }
  const zz = z * z;
  const ww = width * width;
  const series =
    ww *
    ((zz - 1) * (1.0 / 24) +
      ww * ((2 - zz * (zz + 4)) * (1.0 / 2880) + ww * (zz * (zz * (zz + 6) + 3) - 1) * (1.0 / 181_440)));
  return max(LOG_LEAST_MASS, logWidth - LOG_ROOT_TWO_PI - zz / 2 + series);
}
