// Sums rows into a histogram at a fixed address, which saves an addition for every cell. No split needs a first
// bin's sums, so they are left to hold anything; every other bin is zero again once it has been read.
import { BIN_BYTES, Group, groupAt, LANES, Layout, MOST_BINS } from './layout';

const JOINT = MOST_BINS * BIN_BYTES;
const DISCARDED = 2 * JOINT;
/** Rows of a first bin are spread over this many places, so that one addition need not wait for the last. */
const DISCARD_BINS = 8;
/** A group's histogram, then a pack's joint histogram, then the places of discarded rows. */
export const SUMS = memory.data(DISCARDED + DISCARD_BINS * BIN_BYTES, 64);

function placesOf(layout: Layout, group: Group): usize {
  return layout.places + <usize>group.pack * layout.stride * LANES * 2;
}

/** Works out where in `SUMS` each row is added, for each pack and lane. */
export function placeRows(layout: Layout): void {
  const stride = <usize>layout.stride;
  for (let slot = 0; slot < layout.groupCount * LANES; slot++) {
    const group = groupAt(layout, slot / LANES);
    const lane = slot % LANES;
    const bins = layout.bins + <usize>slot * stride;
    const step = max(group.weight, 1);
    const start = (group.weight ? JOINT : 0) + lane * 8;
    let place = placesOf(layout, group) + lane * 2;
    for (let row: usize = 0; row < stride; row++, place += LANES * 2) {
      const code = <i32>load<u16>(place) + <i32>load<u8>(bins + row) * step;
      const discard = DISCARDED + <i32>(row % DISCARD_BINS) * BIN_BYTES + lane * 8;
      // The last group of a pack completes the code.
      store<u16>(place, step > 1 ? code : select(start + code * BIN_BYTES, discard, code !== 0));
    }
  }
}

function addRow(places: usize, pair: i64): void {
  const first = <usize>load<u16>(places, 0);
  const second = <usize>load<u16>(places, 2);
  const third = <usize>load<u16>(places, 4);
  const fourth = <usize>load<u16>(places, 6);
  store<i64>(first, load<i64>(first, SUMS) + pair, SUMS);
  store<i64>(second, load<i64>(second, SUMS) + pair, SUMS);
  store<i64>(third, load<i64>(third, SUMS) + pair, SUMS);
  store<i64>(fourth, load<i64>(fourth, SUMS) + pair, SUMS);
}

/** Sums every row, or else the first `count` of `chosenRows`, for the pack that `group` is in. */
export function sumRows(layout: Layout, group: Group, count: i32): void {
  let places = placesOf(layout, group);
  let pairs = layout.pairs;
  if (count === layout.rows) {
    for (const end = pairs + <usize>count * 8; pairs < end; pairs += 16, places += 16) {
      inline.always(addRow(places, load<i64>(pairs)));
      inline.always(addRow(places + 8, load<i64>(pairs, 8)));
    }
    return;
  }
  for (let chosen = layout.chosenRows, end = chosen + <usize>count * 4; chosen < end; chosen += 4) {
    const row = (<usize>load<i32>(chosen)) << 3;
    inline.always(addRow(places + row, load<i64>(pairs + row)));
  }
}

/** Takes the leading digit off the joint histogram: its sums become the group's, and the other digits remain. */
export function unpack(group: Group): void {
  const blockBytes = <usize>group.weight * BIN_BYTES;
  const zero = i32x4.splat(0);
  for (let bin: usize = 1, from = blockBytes; bin < <usize>group.binCount; bin++) {
    let low = zero;
    let high = zero;
    for (let to: usize = 0; to < blockBytes; to += BIN_BYTES, from += BIN_BYTES) {
      const first = v128.load(from, SUMS + JOINT);
      const second = v128.load(from, SUMS + JOINT + 16);
      low = i32x4.add(low, first);
      high = i32x4.add(high, second);
      v128.store(to, i32x4.add(v128.load(to, SUMS + JOINT), first), SUMS + JOINT);
      v128.store(to, i32x4.add(v128.load(to, SUMS + JOINT + 16), second), SUMS + JOINT + 16);
      v128.store(from, zero, SUMS + JOINT);
      v128.store(from, zero, SUMS + JOINT + 16);
    }
    v128.store(bin * BIN_BYTES, low, SUMS);
    v128.store(bin * BIN_BYTES, high, SUMS + 16);
  }
}

export function clearSums(binCount: i32): void {
  for (let at: usize = 0; at < <usize>binCount * BIN_BYTES; at += 16) v128.store(at, i32x4.splat(0), SUMS);
}
