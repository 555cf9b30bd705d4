// Ranks a column whose values repeat, such as counts, codes and rounded amounts, by hashing. Only those values are sorted.
import type { Ranking } from './ranking';
import { createScratch } from './scratch';

const MOST_VALUES = 1 << 17;
/** With fewer rows for each value, sorting the rows is as quick. */
const LEAST_ROWS_A_VALUE = 4;
const KEPT_BITS = 12;

/** A hash table of `2 ** bits` slots: the value in each (NaN while it is free) and that value's rank. */
function createTable(bits: number) {
  const size = 1 << bits;
  return {
    bits,
    slotValues: new Float64Array(size).fill(NaN),
    slotRanks: new Int32Array(size),
    takenSlots: new Int32Array(size / 2 + 1),
  };
}

type Table = ReturnType<typeof createTable>;

/** Serves every short column. */
const keptTable = createTable(KEPT_BITS);
const slotSpace = createScratch();

class CountedRanking implements Ranking {
  private sorted?: Int32Array;

  constructor(
    readonly ranks: Int32Array,
    readonly distinct: Float64Array,
  ) {}

  /** Few callers need it. */
  get order(): Int32Array {
    if (this.sorted) return this.sorted;
    const { ranks, distinct } = this;
    const starts = new Int32Array(distinct.length + 1);
    for (let row = 0; row < ranks.length; row++) if (ranks[row] >= 0) starts[ranks[row] + 1]++;
    for (let rank = 0; rank < distinct.length; rank++) starts[rank + 1] += starts[rank];
    const order = new Int32Array(starts[distinct.length]);
    for (let row = 0; row < ranks.length; row++) if (ranks[row] >= 0) order[starts[ranks[row]]++] = row;
    return (this.sorted = order);
  }
}

/** Writes each row's slot, or -1, and gives the number of slots taken. It stops once that passes `most`. */
function findSlots(
  { bits, slotValues, takenSlots }: Table,
  values: Float64Array,
  slots: Int32Array,
  most: number,
): number {
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  let count = 0;
  for (let row = 0; row < values.length && count <= most; row++) {
    const value = values[row];
    // Without the sign, 0 and -0 share a slot.
    let slot = Math.imul(words[2 * row] ^ (words[2 * row + 1] & 0x7fffffff), 0x9e3779b1) >>> (32 - bits);
    while (slotValues[slot] !== value) {
      if (Number.isNaN(value)) {
        slot = -1;
        break;
      }
      if (Number.isNaN(slotValues[slot])) slotValues[(takenSlots[count++] = slot)] = value;
      else slot = (slot + 1) & (slotValues.length - 1);
    }
    slots[row] = slot;
  }
  return count;
}

function rankSlots(
  { slotValues, slotRanks, takenSlots }: Table,
  slots: Int32Array,
  rows: number,
  count: number,
): Ranking {
  const distinct = new Float64Array(count);
  for (let i = 0; i < count; i++) distinct[i] = slotValues[takenSlots[i]];
  distinct.sort();
  for (let i = 0; i < count; i++) {
    const slot = takenSlots[i];
    let rank = 0;
    for (let length = count; length > 1; length -= length >> 1) {
      rank += (length >> 1) & -Number(distinct[rank + (length >> 1)] <= slotValues[slot]);
    }
    slotRanks[slot] = rank;
  }
  const ranks = slots.slice(0, rows);
  for (let row = 0; row < rows; row++) if (ranks[row] >= 0) ranks[row] = slotRanks[ranks[row]];
  return new CountedRanking(ranks, distinct);
}

/** Null if there are too many values. */
export function rankFewValues(values: Float64Array): Ranking | null {
  const most = Math.min(MOST_VALUES, values.length / LEAST_ROWS_A_VALUE);
  const bits = Math.ceil(Math.log2(2 * most));
  const table = bits <= KEPT_BITS ? keptTable : createTable(bits);
  const slots = slotSpace(values.length);
  const count = findSlots(table, values, slots, most);
  const ranking = count > most ? null : rankSlots(table, slots, values.length, count);
  for (let i = 0; i < count; i++) table.slotValues[table.takenSlots[i]] = NaN;
  return ranking;
}
