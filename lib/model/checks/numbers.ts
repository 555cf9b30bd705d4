// Numbers on another scale than in training, or far outside its range.
import { formatBounds, listSome, quote } from '@/lib/core/wording';
import { DAY_MILLISECONDS, spellDate } from '@/lib/read/cells/dates';
import { extentOf } from '@/lib/read/cells/no-data';
import type { NumberColumn } from '@/lib/table/types';
import { someRows, type Comparison, type Finding } from './finding';
import { quantilesOf, SHARES, sizesOf } from './profile';
import { isCommoner, isUnexpected } from './surprise';

/** Kilometres for miles is the smallest common change of unit. */
const LEAST_RATIO = 1.5;
/** A change of unit moves most values past some percentile of training. */
const MOVED_SHARE = 0.7;
const HEAVIEST_TAIL = 20;
/** New rows are expected to be later, so a date is far only by decades. */
const LEAST_DAYS = 20 * 365;
const EXAMPLES = 3;

function spellAll({ type }: NumberColumn, values: number[]): string[] {
  if (type === 'numeric') return formatBounds(values);
  return values.map((days) => spellDate(new Date(Math.floor(days) * DAY_MILLISECONDS)));
}

/** The sizes other than 0, and how many lie on each side of training's median and beyond its outer percentiles. */
function countMoves(values: Float64Array, quantiles: number[]) {
  const [low, median, high] = [quantiles[1], quantiles[2], quantiles[3]];
  const counts = new Int32Array(5);
  // By arithmetic, since the comparisons cannot be predicted.
  for (let row = 0; row < values.length; row++) {
    const size = Math.abs(values[row]);
    if (!(size > 0)) continue;
    counts[0]++;
    counts[1] += Number(size < low);
    counts[2] += Number(size < median);
    counts[3] += Number(size > median);
    counts[4] += Number(size > high);
  }
  return { total: counts[0], moves: [1, 2, 2, 3].map((index, move) => ({ index, past: counts[move + 1] })) };
}

export function checkScale({ column, profile, trained }: Comparison<NumberColumn>): Finding | null {
  if (!profile.sizes || trained.holds === 'flag') return null;
  const { count, quantiles } = profile.sizes;
  const { total, moves } = countMoves(column.values, quantiles);
  const hasMoved = moves.some(({ past, index }) => {
    const before = Math.ceil(count * Math.min(SHARES[index], 1 - SHARES[index]));
    return past >= MOVED_SHARE * total && isCommoner([past, total], [before, count]);
  });
  if (!hasMoved) return null;
  const sizes = sizesOf(column.values);
  const [least, , typical, , greatest] = quantilesOf(sizes);
  const ratio = Math.max(typical / quantiles[2], quantiles[2] / typical);
  if (ratio < LEAST_RATIO) return null;
  const name = quote(column.name);
  const change = `${Number(ratio.toPrecision(2))} times ${typical > quantiles[2] ? 'larger' : 'smaller'}`;
  const [now, from, to, before, low, high] = formatBounds([
    typical,
    least,
    greatest,
    quantiles[2],
    quantiles[0],
    quantiles[4],
  ]);
  return {
    code: 'other-scale',
    level: 'warning',
    message:
      `${name} is about ${change} than in training, in ${someRows(sizes.length, column.values.length)}: ` +
      `typically ${now} (${from} to ${to}) against ${before} (${low} to ${high}). If it is in another unit, convert it, or the predictions are wrong.`,
    noteOn: (row) =>
      Math.abs(column.values[row]) > 0 ? `${name} may be in another unit than in training.` : undefined,
  };
}

/** How far past the last training value is still ordinary. The longer the tail was, the further. */
function reachOf(median: number, percentile: number, last: number): number {
  const tail = Math.abs(last - median);
  return tail === 0 ? 0 : tail * Math.min(HEAVIEST_TAIL, tail / Math.abs(percentile - median));
}

export function checkRange({
  column,
  profile,
  trained,
  rows,
  trainingRows,
}: Comparison<NumberColumn>): Finding | null {
  if (!profile.quantiles) return null;
  const [least, low, median, high, greatest] = profile.quantiles;
  const shortest = Math.max((greatest - least) / 2, column.type === 'date' ? LEAST_DAYS : 0);
  const beyond = (reach: number) => (trained.holds === 'flag' ? 0 : Math.max(shortest, reach));
  const floor = least - beyond(reachOf(median, low, least));
  const ceiling = greatest + beyond(reachOf(median, high, greatest));
  const isFar = (value: number) => value < floor || value > ceiling;
  const [lowest, highest] = extentOf(column.values);
  if (!(lowest < floor || highest > ceiling)) return null;
  const far = column.values.filter(isFar);
  const name = quote(column.name);
  const [from, to, ...examples] = spellAll(column, [least, greatest, ...new Set(far.subarray(0, EXAMPLES))]);
  const range = `far outside the training range (${from} to ${to})`;
  return {
    code: 'out-of-range',
    level: isUnexpected([far.length, rows], [0, trainingRows - profile.blank]) ? 'warning' : 'info',
    message: `${name} is ${range} in ${someRows(far.length, rows)}, such as ${listSome(examples)}. Check its unit, and whether such values stand for a blank.`,
    noteOn: (row, cell) => (isFar(column.values[row]) ? `${quote(cell)} in ${name} is ${range}.` : undefined),
  };
}
