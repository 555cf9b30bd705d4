// The distance of Aha, Kibler and Albert (1991) over raw cells, as Weka has it, but with the training rows' range alone.
import code from '@/lib/generated/kernels/mixed-distance';
import { TILE_BITS, TILE_ROWS } from '@/lib/kernels/assembly/layouts/tiles';
import { loadKernel, roundUp } from '@/lib/kernels/load';
import { gatherFloats, gatherInts } from '@/lib/table/rows';
import { isNumberColumn, type CategoryColumn, type Frame } from '@/lib/table/types';
import { groupByClass } from '../class-groups';
import type { Shape, Training } from '../types';

const kernel = loadKernel<{
  measure(
    tiles: number,
    slots: number,
    numbers: number,
    numberCount: number,
    codes: number,
    codeCount: number,
    queries: number,
    slack: number,
    groups: number,
    lows: number,
    out: number,
  ): void;
  least(distances: number, count: number): number;
  weigh(distances: number, count: number, nearest: number, limit: number, sharpness: number): number;
}>(code);

const QUERIES_AT_ONCE = 8;
/** Keeps squares finite for values far outside the training range. */
const FARTHEST = 1e100;
/** Unlike -1, it equals no training cell, not even a missing one. */
const MISSING_QUERY_CODE = -2;

/** Squared distances within this factor are equal but for rounding. */
export const TIE_FACTOR = 1 + 1e-11;

/** The training rows: the columns of numbers, and the codes of the others, each kind in the table's order. */
export interface Instances {
  readonly classCount: number;
  readonly labels: Int32Array;
  readonly numbers: readonly Float64Array[];
  readonly codes: readonly Int32Array[];
}

/** One test row's squared distances to the training rows. */
export interface Surroundings {
  /** The least for each class; infinite for a class without rows. */
  readonly nearest: Float64Array;
  /** The sum of exp(-sharpness * (distance - nearest)) over a class's distances up to `limit`. Once a class. */
  weigh(label: number, limit: number, sharpness: number): number;
}

/** Halves keep the widest ranges finite. A constant column's range is infinite, so that all its values scale to 0. */
function rangeOf(values: Float64Array) {
  let [low, high] = [Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    const half = values[i] / 2;
    if (half < low) low = half;
    if (half > high) high = half;
  }
  return high > low ? { low, span: high - low } : { low: 0, span: Infinity };
}

function byKind({ columns }: Frame) {
  return {
    numeric: columns.filter(isNumberColumn),
    nominal: columns.filter((column): column is CategoryColumn => !isNumberColumn(column)),
  };
}

export function keepInstances({ input, labels, classCount }: Training<Frame>): Instances {
  const { numeric, nominal } = byKind(input);
  return {
    classCount,
    labels,
    numbers: numeric.map(({ values }) => gatherFloats(values, input.rows)),
    codes: nominal.map(({ codes }) => gatherInts(codes, input.rows)),
  };
}

/** For each tile, the class of all its slots; or -1. */
function tileClasses(starts: Int32Array, counts: Int32Array, into: Int32Array): void {
  into.fill(-1);
  counts.forEach((count, k) =>
    into.fill(k, Math.ceil(starts[k] / TILE_ROWS), (starts[k] + count) >> TILE_BITS),
  );
}

/** Only the distances up to `slack` beyond their class's least are exact; the others are known to be greater. */
export function visitSurroundings(
  known: Instances,
  test: Frame,
  slack: number,
  visit: (row: number, surroundings: Surroundings) => void,
): void {
  const { labels, classCount } = known;
  const asked = byKind(test);
  const [numberCount, codeCount] = [known.numbers.length, known.codes.length];
  const { counts, starts, slotOf } = groupByClass(labels, classCount, 4);
  const slots = roundUp(starts[classCount], TILE_ROWS);
  const tileDoubles = TILE_ROWS * (numberCount + codeCount / 2);
  const { run, tiles, numbers, codes, groups, lows, distances } = kernel.open({
    groups: [Int32Array, slots / TILE_ROWS],
    lows: [Float64Array, QUERIES_AT_ONCE],
    tiles: [Float64Array, (slots / TILE_ROWS) * tileDoubles],
    numbers: [Float64Array, QUERIES_AT_ONCE * numberCount],
    codes: [Int32Array, QUERIES_AT_ONCE * codeCount],
    distances: [Float64Array, QUERIES_AT_ONCE * slots, 'uncleared'],
  });
  tileClasses(starts, counts, groups);

  const ranges = known.numbers.map(rangeOf);
  known.numbers.forEach((values, j) => {
    const { low, span } = ranges[j];
    for (let i = 0; i < labels.length; i++) {
      const place = (slotOf[i] >> TILE_BITS) * tileDoubles + j * TILE_ROWS + (slotOf[i] & (TILE_ROWS - 1));
      tiles[place] = (values[i] / 2 - low) / span;
    }
  });
  const tileCodes = new Int32Array(tiles.buffer, tiles.byteOffset, tiles.length * 2);
  known.codes.forEach((cells, j) => {
    for (let i = 0; i < labels.length; i++) {
      const place =
        (slotOf[i] >> TILE_BITS) * tileDoubles * 2 +
        (2 * numberCount + j) * TILE_ROWS +
        (slotOf[i] & (TILE_ROWS - 1));
      tileCodes[place] = cells[i];
    }
  });

  function placeQuery(query: number, row: number) {
    for (let j = 0; j < numberCount; j++) {
      const scaled = (asked.numeric[j].values[row] / 2 - ranges[j].low) / ranges[j].span;
      numbers[query * numberCount + j] = Math.max(-FARTHEST, Math.min(FARTHEST, scaled));
    }
    for (let j = 0; j < codeCount; j++) {
      const level = asked.nominal[j].codes[row];
      codes[query * codeCount + j] = level < 0 ? MISSING_QUERY_CODE : level;
    }
  }

  const out = distances.byteOffset;
  let own = out;
  const nearest = new Float64Array(classCount);
  const surroundings: Surroundings = {
    nearest,
    weigh: (k, limit, sharpness) => run.weigh(own + starts[k] * 8, counts[k], nearest[k], limit, sharpness),
  };
  for (let first = 0; first < test.rows.length; first += QUERIES_AT_ONCE) {
    const queries = Math.min(QUERIES_AT_ONCE, test.rows.length - first);
    for (let query = 0; query < queries; query++) placeQuery(query, test.rows[first + query]);
    run.measure(
      tiles.byteOffset,
      slots,
      numbers.byteOffset,
      numberCount,
      codes.byteOffset,
      codeCount,
      queries,
      slack,
      groups.byteOffset,
      lows.byteOffset,
      out,
    );
    for (let query = 0; query < queries; query++) {
      own = out + query * slots * 8;
      for (let k = 0; k < classCount; k++) nearest[k] = run.least(own + starts[k] * 8, counts[k]);
      visit(first + query, surroundings);
    }
  }
}

export function surroundingsCost({ trainingRows, testRows, columns, classes }: Shape): number {
  const cells = (trainingRows + testRows) * columns;
  return (
    1e-4 + 1e-8 * cells + 5e-8 * testRows * classes + trainingRows * testRows * (3e-10 + 1.8e-10 * columns)
  );
}
