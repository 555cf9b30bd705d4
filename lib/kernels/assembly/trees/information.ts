// Information in bits times weight. Weights are fixed-point, with 32 bits after the point: their sums are exact, and
// a whole weight finds its logarithm in a table.
import { long, setReal } from './words';

export const ONE: f64 = 4294967296;

/** n * log2(n) for each whole n up to the number of rows. */
export let wholeTerms: usize = 0;

export function bindTerms(wholeTermsAt: usize, rowCount: i32): void {
  wholeTerms = wholeTermsAt;
  for (let n = 1; n <= rowCount; n++) setReal(wholeTerms, n, f64x2.extract_lane(termsOf(f64x2.splat(n)), 0));
}

function line(start: f64, x: v128, slope: f64): v128 {
  return f64x2.add(f64x2.splat(start), f64x2.mul(x, f64x2.splat(slope)));
}

/**
 * x * log2(x) in both lanes, and 0 at 0. Good to 1e-14, by the series of atanh. Unlike the library's logarithm it can
 * be inlined, so no loop has to spill for it.
 */
function termsOf(x: v128): v128 {
  const one = f64x2.splat(1),
    rounder = f64x2.splat(4503599627370496);
  // The exponent, plus 1023, that leaves the mantissa between the roots of a half and of two.
  const biased = i64x2.shr_u(
    i64x2.add(x, i64x2.splat(reinterpret<i64>(1.0) - reinterpret<i64>(Math.SQRT1_2))),
    52,
  );
  const mantissa = i64x2.add(i64x2.sub(x, i64x2.shl(biased, 52)), one);
  const exponent = f64x2.sub(v128.or(biased, rounder), f64x2.splat(4503599627370496 + 1023));
  const s = f64x2.div(f64x2.sub(mantissa, one), f64x2.add(mantissa, one));
  const q = f64x2.mul(s, s),
    r = f64x2.mul(q, q);
  const early = f64x2.add(
    inline.always(line(1, q, 1.0 / 3)),
    f64x2.mul(r, inline.always(line(1.0 / 5, q, 1.0 / 7))),
  );
  const late = f64x2.add(
    inline.always(line(1.0 / 9, q, 1.0 / 11)),
    f64x2.mul(r, inline.always(line(1.0 / 13, q, 1.0 / 15))),
  );
  const series = f64x2.add(early, f64x2.mul(f64x2.mul(r, r), late));
  return f64x2.mul(x, f64x2.add(exponent, f64x2.mul(f64x2.mul(f64x2.splat(2 * Math.LOG2E), s), series)));
}

export function toReal(weight: i64): f64 {
  return <f64>weight * (1 / ONE);
}

/** weight * log2(weight). A constant `whole` spares the check. */
export function term(table: usize, weight: i64, whole: bool = false): f64 {
  if (whole || <i32>weight === 0) return load<f64>(table + <usize>(weight >> 29));
  return f64x2.extract_lane(inline.always(termsOf(f64x2.splat(toReal(weight)))), 0);
}

/** The terms of both sides of a cut. */
export function bothSides(table: usize, part: i64, all: i64, whole: bool): f64 {
  if (whole) return inline.always(term(table, part, true) + term(table, all - part, true));
  const terms = inline.always(termsOf(f64x2.mul(f64x2(<f64>part, <f64>(all - part)), f64x2.splat(1 / ONE))));
  return f64x2.extract_lane(terms, 0) + f64x2.extract_lane(terms, 1);
}

export function informationOf(classWeights: usize, classes: i32, sum: i64): f64 {
  let information = term(wholeTerms, sum);
  for (let slot = 0; slot < classes; slot++)
    information -= inline.always(term(wholeTerms, long(classWeights, slot)));
  return information;
}
