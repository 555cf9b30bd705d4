// For each query, the nearest rows found so far and their squared distances, nearest first.

/** Distances this close are equal but for rounding. The earlier row then comes first. */
const TIE = 1e-11;

let rows: usize;
let distances: usize;
let length: i32;

export function startLists(rowLists: usize, distanceLists: usize, k: i32, queries: i32): void {
  rows = rowLists;
  distances = distanceLists;
  length = k;
  for (let i = 0; i < k * queries; i++) {
    store<i32>(rows + ((<usize>i) << 2), i32.MAX_VALUE);
    store<f64>(distances + ((<usize>i) << 3), Infinity);
  }
}

export function worstOf(query: i32): f64 {
  return load<f64>(distances + ((<usize>(query * length + length - 1)) << 3));
}

/** Returns whether the row entered the query's list. */
export function offer(query: i32, row: i32, distance: f64): bool {
  const first = <usize>(query * length);
  const end = first + <usize>length;
  const least = distance * (1 - TIE);
  const most = distance * (1 + TIE);
  let place = end;
  for (; place > first; place--) {
    const other = load<f64>(distances + ((place - 1) << 3));
    const otherRow = load<i32>(rows + ((place - 1) << 2));
    if (other <= most && (other < least || otherRow < row)) break;
    if (place === end) continue;
    store<f64>(distances + (place << 3), other);
    store<i32>(rows + (place << 2), otherRow);
  }
  if (place === end) return false;
  store<f64>(distances + (place << 3), distance);
  store<i32>(rows + (place << 2), row);
  return true;
}

function addSquaredGap(sum: v128, first: v128, second: v128): v128 {
  const gap = f64x2.sub(first, second);
  return f64x2.add(sum, f64x2.mul(gap, gap));
}

/** The squared distance between two rows of even width. */
export function distanceBetween(first: usize, second: usize, width: i32): f64 {
  const end = (<usize>width) << 3;
  let sum = f64x2.splat(0);
  let other = sum;
  let at: usize = 0;
  for (; at + 32 <= end; at += 32) {
    sum = addSquaredGap(sum, v128.load(first + at), v128.load(second + at));
    other = addSquaredGap(other, v128.load(first + at, 16), v128.load(second + at, 16));
  }
  if (at < end) sum = addSquaredGap(sum, v128.load(first + at), v128.load(second + at));
  sum = f64x2.add(sum, other);
  return f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1);
}
