// PART grows a tree for each rule, and the top of it is nearly the last one's. So the large nodes' histograms are
// remembered by path, and only the rows that have changed are binned again. Weights are whole numbers of a small unit,
// so the result is exactly that of binning every row. A path only decides how much is saved.
import { MEMORY_HEAD_BYTES, ROOT_PATH, SLOT_SHIFT } from '../layouts/gain-ratio';
import { int, long, setInt, setLong } from './words';

const WEIGHT_MASK: i64 = ((<i64>1) << SLOT_SHIFT) - 1;
/** Set in the entries of every second visit, which tells the rows that have left a node from those that stay. */
const ODD_VISIT: i64 = (<i64>1) << 62;

/** The 32-bit fields of a memory's head. */
enum Head {
  Path,
  LastTree,
  Rows,
  /** The rows that it had when they were last all binned. That decides which columns are. */
  BinnedRows,
  Visits,
}

let heads: usize = 0,
  bodies: usize = 0,
  count = 0,
  rowCount = 0,
  bodyBytes: usize = 0,
  tree = 1;
/** The rows whose weight has changed, and an entry with each one's signed change. */
export let changedRows: usize = 0,
  changes: usize = 0;

/** A body has an entry for each training row, then the node's rows, then its histograms. */
export function bindMemories(
  memories: i32,
  rows: i32,
  bytes: usize,
  headsAt: usize,
  bodiesAt: usize,
  rowsAt: usize,
  changesAt: usize,
): void {
  count = memories;
  tree = 1;
  rowCount = rows;
  bodyBytes = bytes;
  heads = headsAt;
  bodies = bodiesAt;
  changedRows = rowsAt;
  changes = changesAt;
}

function headOf(index: i32): usize {
  return heads + index * MEMORY_HEAD_BYTES;
}

function bodyOf(index: i32): usize {
  return bodies + index * bodyBytes;
}

export function histogramsOf(index: i32): usize {
  return bodyOf(index) + 16 * rowCount;
}

export function binnedRowsOf(index: i32): i32 {
  return int(headOf(index), Head.BinnedRows);
}

/** The path's memory, or else the one unused for longest; but -1 if this tree or the last has used them all. */
export function recall(path: i32): i32 {
  tree += <i32>(path === ROOT_PATH);
  let chosen = -1;
  for (let index = 0, oldest = tree - 1; index < count; index++) {
    if (int(headOf(index), Head.Path) === path) {
      chosen = index;
      break;
    }
    if (int(headOf(index), Head.LastTree) >= oldest) continue;
    oldest = int(headOf(index), Head.LastTree);
    chosen = index;
  }
  if (chosen < 0) return -1;
  const head = headOf(chosen);
  if (int(head, Head.Visits) === 0) memory.fill(bodyOf(chosen), 0, 8 * rowCount);
  setInt(head, Head.Path, path);
  setInt(head, Head.LastTree, tree);
  return chosen;
}

/** Remembers the node's rows, lists what has changed, and counts that; or gives -1 where all must be binned anew. */
export function listChanges(index: i32, rows: usize, entries: usize, size: i32): i32 {
  const head = headOf(index),
    held = bodyOf(index),
    heldRows = held + 8 * rowCount,
    outRows = changedRows,
    out = changes;
  setInt(head, Head.Visits, int(head, Head.Visits) + 1);
  const visit = <i64>(int(head, Head.Visits) & 1) * ODD_VISIT;
  let listed = 0;
  for (let i = 0; i < size; i++) {
    const row = int(rows, i),
      entry = long(entries, i);
    const change = (entry - long(held, row)) & WEIGHT_MASK;
    setLong(held, row, entry | visit);
    setInt(outRows, listed, row);
    setLong(out, listed, (entry & ~WEIGHT_MASK) | change);
    listed += <i32>(change !== 0);
  }
  for (let i = 0, before = int(head, Head.Rows); i < before; i++) {
    const row = int(heldRows, i);
    const entry = long(held, row) ^ visit;
    if (!(entry & ODD_VISIT)) continue;
    setLong(held, row, 0);
    setInt(outRows, listed, row);
    setLong(out, listed++, (entry & ~(ODD_VISIT | WEIGHT_MASK)) | (-entry & WEIGHT_MASK));
  }
  memory.copy(heldRows, rows, size << 2);
  setInt(head, Head.Rows, size);
  const binned = binnedRowsOf(index);
  if (listed < size && binned < 2 * size && size < 2 * binned) return listed;
  setInt(head, Head.BinnedRows, size);
  return -1;
}
