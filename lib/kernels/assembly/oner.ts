// OneR's buckets for one column. The rows are grouped by code, ascending, after a first group for the missing cells,
// and groups are then joined. A group is a run of entries, each some rows of one class. Only the first can be empty.
import { SMALLEST_BUCKET } from './layouts/oner';
import { int, setInt } from './trees/words';

let rowCount = 0,
  classCount = 0;
/** By row: its code, from -1, and its class. */
let cells: usize = 0,
  classes: usize = 0,
  bins: usize = 0;
/** By group: where its entries end, and its code. */
let ends: usize = 0,
  codes: usize = 0;
/** By entry. */
let labels: usize = 0,
  sizes: usize = 0;
/** By class. Both are all zeros between uses. */
let inGroup: usize = 0,
  inBucket: usize = 0;
/** The number of buckets, and then the group after each one's last. The first bucket is the missing cells. */
let buckets: usize = 0;

export function bind(
  rows: i32,
  classTotal: i32,
  cellsAt: usize,
  classesAt: usize,
  binsAt: usize,
  endsAt: usize,
  codesAt: usize,
  labelsAt: usize,
  sizesAt: usize,
  byClass: usize,
  bucketsAt: usize,
): void {
  rowCount = rows;
  classCount = classTotal;
  cells = cellsAt;
  classes = classesAt;
  bins = binsAt;
  ends = endsAt;
  codes = codesAt;
  labels = labelsAt;
  sizes = sizesAt;
  inGroup = byClass;
  inBucket = byClass + (classTotal << 2);
  buckets = bucketsAt;
}

function add(array: usize, index: i32, amount: i32): i32 {
  const sum = int(array, index) + amount;
  setInt(array, index, sum);
  return sum;
}

/** For few values: an entry for each class of each. Gives the number of groups. */
function groupByBins(codeCount: i32): i32 {
  memory.fill(bins, 0, (codeCount * classCount) << 2);
  for (let i = 0; i < rowCount; i++) add(bins, (int(cells, i) + 1) * classCount + int(classes, i), 1);
  let count = 0;
  for (let code = 0, end = 0, bin = 0; code < codeCount; code++) {
    const start = end;
    for (let label = 0; label < classCount; label++, bin++) {
      setInt(labels, end, label);
      setInt(sizes, end, int(bins, bin));
      end += <i32>(int(bins, bin) > 0);
    }
    setInt(ends, count, end);
    setInt(codes, count, code - 1);
    count += (<i32>(end > start)) | (<i32>(code === 0));
  }
  return count;
}

/** For many values: an entry for each row, by a counting sort. */
function groupBySorting(codeCount: i32): i32 {
  memory.fill(bins, 0, codeCount << 2);
  for (let i = 0; i < rowCount; i++) add(bins, int(cells, i) + 1, 1);
  let count = 0;
  for (let code = 0, end = 0; code < codeCount; code++) {
    const size = int(bins, code);
    setInt(bins, code, end);
    setInt(ends, count, (end += size));
    setInt(codes, count, code - 1);
    count += (<i32>(size > 0)) | (<i32>(code === 0));
  }
  for (let i = 0; i < rowCount; i++) {
    setInt(labels, add(bins, int(cells, i) + 1, 1) - 1, int(classes, i));
    setInt(sizes, i, 1);
  }
  return count;
}

function favoured(group: i32): i32 {
  const start = int(ends, group - 1),
    end = int(ends, group);
  let largest = int(labels, start);
  if (end - start === 1) return largest;
  for (let at = start; at < end; at++) {
    const label = int(labels, at);
    const lead = add(inGroup, label, int(sizes, at)) - int(inGroup, largest);
    if (lead > 0 || (lead === 0 && label < largest)) largest = label;
  }
  for (let at = start; at < end; at++) setInt(inGroup, int(labels, at), 0);
  return largest;
}

/**
 * Gives the number of rows that the buckets get right. A level is a bucket by itself. A bucket of numbers, once
 * full, closes before the first value that favours another class; neighbours that agree are then joined.
 */
export function fillBuckets(codeCount: i32, numeric: bool): i32 {
  const groups = <i64>codeCount * classCount <= rowCount ? groupByBins(codeCount) : groupBySorting(codeCount);
  let count = 0,
    correct = 0;
  for (let group = 0, entry = 0, previous = -1; group < groups;) {
    const first = entry,
      joins = numeric && group > 0;
    let largest = 0,
      most = 0;
    do {
      for (const end = int(ends, group++); entry < end; entry++) {
        const label = int(labels, entry);
        const rows = add(inBucket, label, int(sizes, entry));
        // The first class wins a tie.
        const leads = rows + <i32>(label < largest) > most;
        largest = select<i32>(label, largest, leads);
        most = select<i32>(rows, most, leads);
      }
    } while (joins && group < groups && (most < SMALLEST_BUCKET || favoured(group) === largest));
    if (classCount < entry - first)
      for (let label = 0; label < classCount; label++) setInt(inBucket, label, 0);
    else for (let at = first; at < entry; at++) setInt(inBucket, int(labels, at), 0);
    correct += most;
    count += <i32>(largest !== previous);
    setInt(buckets, count, group);
    previous = joins ? largest : -1;
  }
  setInt(buckets, 0, count);
  return correct;
}
