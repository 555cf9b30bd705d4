// Information in bits times weight. Weights are fixed-point, with 32 bits after the point: their sums are exact, and
// a whole weight finds its logarithm in a table.
import { long, setReal } from './words';

export const ONE: f64 = 4294967296;

/** n * log2(n) for each whole n up to the number of rows. */
export let wholeTerms: usize = 0;

export function bindTerms(wholeTermsAt: usize, rowCount: i32): void {
  wholeTerms = wholeTermsAt;
  for (let n = 1; n <= rowCount; n++) setReal(wholeTerms, n, n * log2(n));
}

/** Good to 1e-14, by the series of atanh. Unlike the library's it can be inlined, so no loop has to spill for it. */
function log2(x: f64): f64 {
  const bits = reinterpret<i64>(x);
  const exponent = (bits - reinterpret<i64>(Math.SQRT1_2)) >> 52;
  const mantissa = reinterpret<f64>(bits - (exponent << 52));
  const s = (mantissa - 1) / (mantissa + 1);
  const q = s * s,
    r = q * q;
  const series =
    1 +
    q * (1.0 / 3) +
    r * (1.0 / 5 + q * (1.0 / 7)) +
    r * r * (1.0 / 9 + q * (1.0 / 11) + r * (1.0 / 13 + q * (1.0 / 15)));
  return <f64>(<i32>exponent) + 2 * Math.LOG2E * s * series;
}

export function toReal(weight: i64): f64 {
  return <f64>weight * (1 / ONE);
}

/** weight * log2(weight). A constant `whole` spares the check. */
export function term(table: usize, weight: i64, whole: bool = false): f64 {
  if (whole || <i32>weight === 0) return load<f64>(table + <usize>(weight >> 29));
  return toReal(weight) * inline.always(log2(toReal(weight)));
}

/** The terms of both sides of a cut. */
export function bothSides(table: usize, part: i64, all: i64, whole: bool): f64 {
  return inline.always(term(table, part, whole) + term(table, all - part, whole));
}

export function informationOf(classWeights: usize, classes: i32, sum: i64): f64 {
  let information = term(wholeTerms, sum);
  for (let slot = 0; slot < classes; slot++)
    information -= inline.always(term(wholeTerms, long(classWeights, slot)));
  return information;
}
