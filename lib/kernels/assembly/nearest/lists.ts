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
  for (let query = 0; query < queries; query++) clearList(query);
}

export function clearList(query: i32): void {
  for (let i = query * length; i < (query + 1) * length; i++) {
    store<i32>(rows + ((<usize>i) << 2), i32.MAX_VALUE);
    store<f64>(distances + ((<usize>i) << 3), Infinity);
  }
}

export function worstOf(query: i32): f64 {
  return load<f64>(distances + ((<usize>(query * length + length - 1)) << 3));
}

export function offer(query: i32, row: i32, distance: f64): void {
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
  if (place === end) return;
  store<f64>(distances + (place << 3), distance);
  store<i32>(rows + (place << 2), row);
}
