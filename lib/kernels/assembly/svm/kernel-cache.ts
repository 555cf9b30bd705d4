// The kernel rows of one two-class problem, in a fixed space. A row that was used lately gets a second chance.
import { TILE_ROWS } from '../layouts/tiles';
import { choosePoint, fillRow, pointAt } from './kernel-rows';

let tiles: usize;
let rows: usize;
let space: i32;
let placeOf: usize;
let ownerOf: usize;
let usedLately: usize;
let capacity: i32;
let hand: i32;
let firstStart: i32;
let firstSize: i32;
let secondStart: i32;
let secondSize: i32;
/** The kernel between all points, or 0. */
let matrix: usize;
let matrixSlots: i32;

/** `values` is the room in `storage`, at least three rows. `ledger` needs three i32 for each of `mostSlots`. */
export function useCache(points: usize, storage: usize, values: i32, ledger: usize, mostSlots: i32): void {
  tiles = points;
  matrix = 0;
  rows = storage;
  space = values;
  placeOf = ledger;
  ownerOf = ledger + <usize>mostSlots * 4;
  usedLately = ledger + <usize>mostSlots * 8;
}

/** Works out the whole matrix at once, of which symmetry gives half, for all pairs of classes to read. */
export function fillMatrix(slots: i32, into: usize): void {
  matrix = into;
  matrixSlots = slots;
  for (let slot = 0; slot < slots; slot++) {
    const row = into + <usize>slot * slots * 4;
    choosePoint(pointAt(tiles, slot));
    fillRow(tiles, 0, (slot + TILE_ROWS) & -TILE_ROWS, row);
    for (let other = 0; other < slot; other++)
      store<f32>(into + (<usize>other * slots + slot) * 4, load<f32>(row + <usize>other * 4));
  }
}

/** The problem's slots are the first class's, then the second's. */
export function choosePair(start: i32, size: i32, otherStart: i32, otherSize: i32): void {
  firstStart = start;
  firstSize = size;
  secondStart = otherStart;
  secondSize = otherSize;
  const slots = size + otherSize;
  capacity = min(slots, space / slots);
  hand = 0;
  memory.fill(placeOf, 255, <usize>slots * 4);
  memory.fill(ownerOf, 255, <usize>slots * 4);
  memory.fill(usedLately, 0, slots);
}

function amongAll(slot: i32): i32 {
  return slot < firstSize ? firstStart + slot : secondStart + slot - firstSize;
}

export function pointOf(slot: i32): usize {
  return pointAt(tiles, amongAll(slot));
}

function rowIn(place: i32): usize {
  return rows + <usize>place * <usize>(firstSize + secondSize) * 4;
}

/** The kernel row of `slot`. The row at `inUse` is not evicted for it. */
export function rowOf(slot: i32, inUse: usize): usize {
  let place = load<i32>(placeOf + <usize>slot * 4);
  if (place >= 0) {
    store<u8>(usedLately + place, 1);
    return rowIn(place);
  }
  for (let taken = true; taken; hand = (hand + 1) % capacity) {
    place = hand;
    taken = load<u8>(usedLately + place) > 0 || rowIn(place) === inUse;
    store<u8>(usedLately + place, 0);
  }
  const evicted = load<i32>(ownerOf + <usize>place * 4);
  if (evicted >= 0) store<i32>(placeOf + <usize>evicted * 4, -1);
  store<i32>(ownerOf + <usize>place * 4, slot);
  store<i32>(placeOf + <usize>slot * 4, place);
  const row = rowIn(place);
  if (matrix) {
    const whole = matrix + <usize>amongAll(slot) * matrixSlots * 4;
    memory.copy(row, whole + <usize>firstStart * 4, <usize>firstSize * 4);
    memory.copy(row + <usize>firstSize * 4, whole + <usize>secondStart * 4, <usize>secondSize * 4);
    return row;
  }
  choosePoint(pointOf(slot));
  fillRow(tiles, firstStart, firstSize, row);
  fillRow(tiles, secondStart, secondSize, row + <usize>firstSize * 4);
  return row;
}
