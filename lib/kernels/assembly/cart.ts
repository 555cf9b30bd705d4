// Grows one classification tree (Breiman, Friedman, Olshen and Stone, 1984), depth first and without recursion.
// lib/learners/cart/grow.ts lays out the memory and reads the result.
import { GrownNode, TASK_FIELDS } from './layouts/cart';
import { columnCodes, present } from './trees/codes';
import { CONSTANT, NO_CUT, PLACE_MASK, placeOf, scoreOf } from './trees/cut-score';
import { bestCut, enterNode, histogram } from './trees/gini';
import { bestPackedCut, binEntries, fieldOf, pack } from './trees/packed-gini';
import { randomCut } from './trees/random-cut';
import { int, long, setInt, setLong } from './trees/words';

export { bindCodes, codeIndicator } from './trees/codes';
export { bindGini } from './trees/gini';
// An exported function is not inlined, so its loop keeps its registers.
export { bestCut, bestPackedCut, binEntries, partition, tally };

const NODE_BYTES = 4 * GrownNode.Fields;
const TASK_BYTES = 4 * TASK_FIELDS;

let rowCount = 0,
  columnCount = 0,
  classCount = 0;
let labels: usize = 0,
  weights: usize = 0;
/** Both have two halves. A node's rows lie in one, and are dealt to its children in the other. */
let rows: usize = 0,
  entries: usize = 0;
/** The classes of the node in hand: each one's slot plus 1 (or 0), and each slot's class and weight. */
let slotOf: usize = 0,
  slotClasses: usize = 0,
  slotTotals: usize = 0;
let columns: usize = 0,
  swaps: usize = 0;
/** A column is known to be constant in the nodes that start before this place in `rows`. */
let constantUntil: usize = 0;
let tasks: usize = 0,
  mixtures: usize = 0;
/** Where cuts are drawn at random: room for a count of each class. Otherwise 0. */
let leftCounts: usize = 0;
let mixtureLength = 0;
let chosenLow = 0,
  chosenHigh = 0;

export function bindRows(
  count: i32,
  labelsAt: usize,
  weightsAt: usize,
  rowsAt: usize,
  entriesAt: usize,
): void {
  rowCount = count;
  labels = labelsAt;
  weights = weightsAt;
  rows = rowsAt;
  entries = entriesAt;
}

export function bindClasses(count: i32, slotOfAt: usize, slotClassesAt: usize, slotTotalsAt: usize): void {
  classCount = count;
  slotOf = slotOfAt;
  slotClasses = slotClassesAt;
  slotTotals = slotTotalsAt;
}

export function bindColumns(count: i32, columnsAt: usize, swapsAt: usize, constantUntilAt: usize): void {
  columnCount = count;
  columns = columnsAt;
  swaps = swapsAt;
  constantUntil = constantUntilAt;
  for (let column = 0; column < count; column++) setInt(columns, column, column);
}

export function bindTree(tasksAt: usize, mixturesAt: usize, leftCountsAt: usize): void {
  leftCounts = leftCountsAt;
  tasks = tasksAt;
  mixtures = mixturesAt;
}

/** SplitMix64 (Steele, Lea and Flood, 2014): the stream's value number `index`. */
function randomAt(seed: u64, index: i32): u64 {
  let z = seed + <u64>(index + 1) * 0x9e3779b97f4a7c15;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

function below(random: u64, limit: i32): i32 {
  return <i32>(((random >> 32) * <u64>limit) >> 32);
}

/** A bootstrap sample is kept as weights, so each drawn row is handled once. Gives the number of rows in use. */
function drawRows(seed: u64, bootstrap: bool): i32 {
  const count = rowCount,
    drawn = weights,
    kept = rows;
  for (let row = 0; row < count; row++) setInt(drawn, row, bootstrap ? 0 : 1);
  for (let i = 0; bootstrap && i < count; i++) {
    const row = below(inline.always(randomAt(seed, i)), count);
    setInt(drawn, row, int(drawn, row) + 1);
  }
  let size = 0;
  for (let row = 0; row < count; row++) {
    setInt(kept, size, row);
    size += <i32>(int(drawn, row) > 0);
  }
  return size;
}

/** Gives the node's classes slots, fills its entries, and returns the number of slots. */
function tally(members: usize, out: usize, size: i32): i32 {
  const classOf = labels,
    weightOf = weights,
    slotAt = slotOf,
    totals = slotTotals;
  let slots = 0;
  for (let i = 0; i < size; i++) {
    const row = int(members, i);
    const label = int(classOf, row);
    let slot = int(slotAt, label) - 1;
    if (slot < 0) {
      slot = slots++;
      setInt(slotAt, label, slots);
      setInt(slotClasses, slot, label);
      setInt(totals, slot, 0);
    }
    const weight = int(weightOf, row);
    setInt(totals, slot, int(totals, slot) + weight);
    setLong(out, i, ((<i64>slot) << 32) | weight);
  }
  for (let slot = 0; slot < slots; slot++) setInt(slotAt, int(slotClasses, slot), 0);
  return slots;
}

/**
 * As `tally`, for a task whose entries are packed already. Gives 0 where just two of three classes are left, since those
 * are better packed anew.
 */
function tallyPacked(task: usize, sums: i64): i32 {
  const classes = load<i32>(task, 28),
    weight = fieldOf(sums, classes, 0);
  const second = fieldOf(sums, classes, 1),
    third = select<i32>(fieldOf(sums, classes, 2), 0, classes === 3),
    first = weight - second - third;
  const slots = <i32>(first > 0) + <i32>(second > 0) + <i32>(third > 0);
  if (slots === 1) {
    setInt(slotClasses, 0, int(task + 40, <i32>(second > 0) + 2 * <i32>(third > 0)));
    return 1;
  }
  v128.store(slotClasses, v128.load(task, 40));
  v128.store(slotTotals, i32x4(first, second, third, 0));
  return slots === classes ? slots : 0;
}

/** The link to a leaf with the classes last tallied. */
function leaf(slots: i32): i32 {
  if (slots === 1) return ~int(slotClasses, 0);
  const start = mixtureLength;
  let weight = 0;
  for (let slot = 0; slot < slots; slot++) {
    setInt(mixtures, start + 2 + 2 * slot, int(slotClasses, slot));
    setInt(mixtures, start + 3 + 2 * slot, int(slotTotals, slot));
    weight += int(slotTotals, slot);
  }
  mixtureLength += 2 + 2 * slots;
  setInt(mixtures, start, mixtureLength);
  setInt(mixtures, start + 1, weight);
  return ~(classCount + start);
}

function swapColumns(a: i32, b: i32): void {
  const column = int(columns, a);
  setInt(columns, a, int(columns, b));
  setInt(columns, b, column);
}

/** Tries `tries` random columns, and more while all were constant. Gives the best, or -1. */
function chooseColumn(
  members: usize,
  own: usize,
  start: i32,
  end: i32,
  slots: i32,
  sums: i64,
  seed: u64,
  tries: i32,
  leafRows: i32,
): i32 {
  if (!sums && !leftCounts) enterNode(own, end - start, slotTotals, slots);
  const perfect =
    sums && slots === 2 ? scoreOf(<f64>int(slotTotals, 0) * <f64>int(slotTotals, 1), 0) : i64.MAX_VALUE;
  let best = NO_CUT,
    chosen = -1,
    drawn = 0,
    varied = false;
  while (drawn < columnCount && (drawn < tries || !varied) && best < perfect) {
    const random = inline.always(randomAt(seed, drawn + 2));
    const other = drawn + below(random, columnCount - drawn);
    inline.always(swapColumns(drawn, other));
    setInt(swaps, drawn, other);
    const column = int(columns, drawn++);
    if (start < int(constantUntil, column)) continue;
    const score = leftCounts
      ? randomCut(column, members, end - start, own, slotTotals, slots, leftCounts, leafRows, <u32>random)
      : sums
        ? bestPackedCut(column, members, own, sums, slots, leafRows, histogram)
        : bestCut(column, members, leafRows);
    if (score === CONSTANT) setInt(constantUntil, column, end);
    else if (score !== NO_CUT || !leftCounts) varied = true;
    if (score <= best) continue;
    best = score | PLACE_MASK;
    chosen = column;
    chosenLow = int(present, placeOf(score));
    chosenHigh = int(present, placeOf(score) + 1);
  }
  // Undoing the shuffle makes a node's draws depend on its path alone, so a shallow tree is the top of a deep one.
  while (drawn--) inline.always(swapColumns(drawn, int(swaps, drawn)));
  return chosen;
}

/** The sum of the entries that `partition` last put on the left. */
let leftSums: i64 = 0;

/** Deals rows and entries to `to`: those with codes up to `low` from its start, the rest from its end. Counts the first. */
function partition(from: i32, to: i32, size: i32, cells: usize, low: i32): i32 {
  const members = rows,
    values = entries,
    end = from + size;
  let left = to,
    right = to + size - 1,
    sums: i64 = 0;
  do {
    const row = int(members, from),
      entry = long(values, from);
    const goesLeft = (int(cells, row) - low - 1) >> 31;
    const place = right ^ ((left ^ right) & goesLeft);
    setInt(members, place, row);
    setLong(values, place, entry);
    sums += entry & goesLeft;
    left -= goesLeft;
    right += ~goesLeft;
  } while (++from < end);
  leftSums = sums;
  return left - to;
}

/** `sums` is that of the rows' packed entries, whose `classes` are those last tallied; or 0. */
function push(
  task: usize,
  start: i32,
  end: i32,
  depth: i32,
  link: usize,
  seed: u64,
  twin: usize,
  sums: i64,
  classes: i32,
): usize {
  store<i32>(task, start);
  store<i32>(task, end, 4);
  store<i32>(task, depth, 8);
  store<usize>(task, link, 12);
  store<u64>(task, seed, 16);
  store<usize>(task, twin, 24);
  store<i32>(task, classes, 28);
  store<i64>(task, sums, 32);
  v128.store(task, v128.load(slotClasses), 40);
  return task + TASK_BYTES;
}

/** The guide's node on one side of `twin`, or 0. */
function childOf(guide: usize, twin: usize, side: i32): usize {
  return twin && int(twin, side) >= 0 ? guide + int(twin, side) * NODE_BYTES : 0;
}

/**
 * Writes the tests to `nodes`, and the root's link, the number of tests and the length of `mixtures` to `result`.
 * Tests at the depths whose bits are set in `stops` also get the leaf that they would be.
 *
 * `guide` is 0, or the nodes of a tree that differs only in allowing smaller leaves. Its cuts are the best here too, down
 * to the first on each path that leaves too few rows.
 */
export function grow(
  seed: u32,
  bootstrap: bool,
  tries: i32,
  leafRows: i32,
  mostDepth: i32,
  stops: u32,
  guide: usize,
  nodes: usize,
  result: usize,
): void {
  memory.fill(constantUntil, 0, columnCount << 2);
  mixtureLength = 0;
  let nodeCount = 0;
  let task = push(
    tasks,
    0,
    drawRows(randomAt(seed, 0), bootstrap),
    0,
    result,
    randomAt(seed, 1),
    guide,
    0,
    0,
  );
  while (task > tasks) {
    task -= TASK_BYTES;
    const start = load<i32>(task),
      end = load<i32>(task, 4),
      depth = load<i32>(task, 8);
    const link = load<usize>(task, 12),
      path = load<u64>(task, 16);
    const place = start + (depth & 1) * rowCount;
    const members = rows + (place << 2),
      own = entries + (place << 3);
    let sums = load<i64>(task, 32);
    let slots = sums ? inline.always(tallyPacked(task, sums)) : 0;
    if (!slots) {
      slots = tally(members, own, end - start);
      sums = leftCounts ? 0 : pack(own, end - start, slotTotals, slots);
    }
    const divisible = slots > 1 && depth < mostDepth && end - start >= 2 * leafRows;
    let twin = load<usize>(task, 24);
    if (twin && int(twin, GrownNode.SmallerRows) < leafRows) twin = 0;
    let column = -1;
    if (twin) {
      column = int(twin, GrownNode.Column);
      chosenLow = int(twin, GrownNode.LowRank);
      chosenHigh = int(twin, GrownNode.HighRank);
    } else if (divisible) column = chooseColumn(members, own, start, end, slots, sums, path, tries, leafRows);
    if (column < 0) {
      store<i32>(link, leaf(slots));
      continue;
    }
    const node = nodes + nodeCount * NODE_BYTES;
    store<i32>(link, nodeCount++);
    setInt(node, GrownNode.Column, column);
    setInt(node, GrownNode.Stop, depth < 32 && (stops >> depth) & 1 ? leaf(slots) : 0);
    setInt(node, GrownNode.LowRank, chosenLow);
    setInt(node, GrownNode.HighRank, chosenHigh);
    const middle =
      start + partition(place, start + (~depth & 1) * rowCount, end - start, columnCodes(column), chosenLow);
    const lowSums = select<i64>(leftSums, 0, sums !== 0);
    setInt(node, GrownNode.SmallerRows, min(middle - start, end - middle));
    task = inline.always(
      push(
        task,
        middle,
        end,
        depth + 1,
        node + 4 * GrownNode.Right,
        randomAt(path, 1),
        childOf(guide, twin, GrownNode.Right),
        sums - lowSums,
        slots,
      ),
    );
    task = inline.always(
      push(
        task,
        start,
        middle,
        depth + 1,
        node + 4 * GrownNode.Left,
        randomAt(path, 0),
        childOf(guide, twin, GrownNode.Left),
        lowSums,
        slots,
      ),
    );
  }
  setInt(result, 1, nodeCount);
  setInt(result, 2, mixtureLength);
}
