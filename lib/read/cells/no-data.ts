// Numbers that stand for "no data", as -999 does in many instruments' and surveys' files.
import type { NumberColumn } from '@/lib/table/types';
import { asThousands, parseNumber } from './numbers';

const withNegatives = (sizes: number[]) => sizes.flatMap((size) => [size, -size]);
/** 99, 999 and so on. */
const NINES = Array.from({ length: 13 }, (_, index) => 10 ** (index + 2) - 1);
/** Nines, and the limits of 16-bit and 32-bit integers. 99.99 and the like are prices too often. */
const CODES = new Set([
  ...withNegatives([...NINES, 999.9, 999.99, 999.999, 9999.9, 9999.99, 99_999.9, 99_999.99, 1e20, 1e30]),
  ...withNegatives([2 ** 15 - 1, 2 ** 31 - 1]),
  ...[-9, -99.9, -99.99, -999.25, -(2 ** 15), -(2 ** 31), 2 ** 16 - 1, 2 ** 32 - 1],
]);
/** 998 or -888 for "don't know" and "refused", which count only beside a code. */
const COMPANIONS = new Set(
  withNegatives(
    NINES.flatMap((nines) => [nines - 1, nines - 2, nines - 3, (nines / 9) * 8, (nines / 9) * 7]),
  ).concat(-7, -8),
);
/** The largest double, the largest 32-bit float, and NetCDF's fill value, to the digits that programs print. */
const MACHINE_LIMITS = [Number.MAX_VALUE, 3.4028235e38, 9.96921e36];
const LEAST_LIMIT = 1e36;

const FEWEST_OTHERS = 10;
const FEW_VALUES = 10;
/** How far a code lies from the rest, in ranges of the rest. A lone cell or a few steps prove less, and must be farther. */
const GAP = { repeated: 2, doubtful: 5 };

function isMachineLimit(value: number): boolean {
  const size = Math.abs(value);
  return size > LEAST_LIMIT && MACHINE_LIMITS.some((limit) => Math.abs(size / limit - 1) < 1e-4);
}

const isCode = (value: number) => isMachineLimit(value) || CODES.has(value);

/** From Infinity to -Infinity where no value is known. */
export function extentOf(values: Float64Array): [low: number, high: number] {
  // V8 would box a plain variable at every step.
  const extent = Float64Array.of(Infinity, -Infinity);
  for (let row = 0; row < values.length; row++) {
    if (values[row] < extent[0]) extent[0] = values[row];
    if (values[row] > extent[1]) extent[1] = values[row];
  }
  return [extent[0], extent[1]];
}

export function machineLimitsIn(values: Float64Array): number[] {
  const [low, high] = extentOf(values);
  return Math.max(-low, high) > LEAST_LIMIT ? [...new Set(values.filter(isMachineLimit))] : [];
}

/** The codes that are evident: spelled as codes are, and far outside the column's other values. */
export function findNoData(values: Float64Array): number[] {
  if (!extentOf(values).some(isCode)) return [];
  const counts = new Map<number, number>();
  const distinct = new Set<number>();
  let [low, high, others] = [Infinity, -Infinity, 0];
  for (const value of values) {
    if (Number.isNaN(value)) continue;
    if (isCode(value) || COMPANIONS.has(value)) {
      counts.set(value, (counts.get(value) ?? 0) + 1);
      continue;
    }
    if (distinct.size < 1000) distinct.add(value);
    [low, high, others] = [Math.min(low, value), Math.max(high, value), others + 1];
  }
  // Among 199 and 299, 999 is one more price.
  const arePrices =
    [...distinct].filter((value) => /\d9$|\.9$/.test(String(value))).length > distinct.size / 2;
  const isFar = (code: number, cells: number) => {
    if (others < FEWEST_OTHERS || distinct.size < 2) return false;
    if (code < 0 && low >= 0 && distinct.size > FEW_VALUES && (cells > 1 || code <= -999)) return true;
    // What most rows hold is a state, such as "never called", and too telling to be imputed away.
    if (code > 0 && cells > 3 * others) return false;
    if ((code > 0 && arePrices) || (Math.abs(code) < 100 && cells === 1)) return false;
    const gap =
      cells > 1 && distinct.size > FEW_VALUES && Math.abs(code) >= 100 ? GAP.repeated : GAP.doubtful;
    return Math.max(low - code, code - high) > gap * (high - low);
  };
  const far = [...counts].flatMap(([code, cells]) =>
    isMachineLimit(code) || isFar(code, cells) ? code : [],
  );
  return far.some(isCode) ? far.sort((a, b) => a - b) : [];
}

export function withoutCodes(column: NumberColumn, codes: readonly number[]): NumberColumn {
  let { missing } = column;
  const values = column.values.map((value) => (codes.includes(value) ? (missing++, NaN) : value));
  return { ...column, values, missing };
}

/** Whether a cell spells one of its column's codes. */
export function isNoData(text: string, codes: readonly number[] | undefined): boolean {
  const number = codes && parseNumber(text);
  if (!number) return false;
  return (
    codes.includes(number.value) || (number.doubtful !== null && codes.includes(asThousands(number.value)))
  );
}
