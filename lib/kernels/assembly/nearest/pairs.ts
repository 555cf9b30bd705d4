// Measures pairs of rows in f64. A pair is a query and a training row, as places in a column (i32).
import { int, real } from '../trees/words';
import { offer } from './lists';

function squaredGap(column: usize, first: usize, second: usize): f64 {
  const gap = load<f64>(column + first) - load<f64>(column + second);
  return gap * gap;
}

/** Adds some columns' share, four at a time, to each pair's squared distance. All pairs take them while they are cached. */
export function addGaps(
  cells: usize,
  stride: usize,
  columns: i32,
  pairs: usize,
  count: i32,
  gaps: usize,
): void {
  const end = pairs + ((<usize>count) << 3);
  for (let a = cells; columns > 0; columns -= 4, a += 4 * stride) {
    const b = a + stride,
      c = b + stride,
      d = c + stride;
    let at = pairs,
      gap = gaps;
    do {
      const first = load<usize>(at) << 3,
        second = load<usize>(at, 4) << 3;
      const sum =
        squaredGap(a, first, second) +
        squaredGap(b, first, second) +
        (squaredGap(c, first, second) + squaredGap(d, first, second));
      store<f64>(gap, load<f64>(gap) + sum);
      gap += 8;
    } while ((at += 8) < end);
  }
}

export function offerPairs(firstQuery: i32, pairs: usize, count: i32, gaps: usize): void {
  for (let i = 0; i < count; i++) offer(int(pairs, 2 * i) - firstQuery, int(pairs, 2 * i + 1), real(gaps, i));
}
