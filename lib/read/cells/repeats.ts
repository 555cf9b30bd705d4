// Finds the repeats among words that were listed without looking for any.
import { unitsOf } from './code-units';
import { SEED } from './text-index';

/** Takes two code units at a step, and mixes as MurmurHash3 ends. */
export function hashOfPart(text: string, start = 0, end = text.length): number {
  const units = unitsOf(text);
  let hash = SEED;
  for (let at = start; at < end; at += 2) {
    hash = Math.imul(hash ^ units[at] ^ (at + 1 < end ? units[at + 1] << 16 : 0), 0x85ebca6b);
    hash ^= hash >>> 15;
  }
  return hash;
}

/**
 * For each word, the first that is the same. With the hashes known beforehand the look-ups follow each other closely,
 * and wait for memory together.
 */
export function firstOccurrences(hashes: Int32Array, areSame: (a: number, b: number) => boolean): Int32Array {
  const bits = Math.ceil(Math.log2(1.5 * hashes.length));
  const mask = 2 ** bits - 1;
  // In the low bits one more than a word's place, and above them the rest of its hash.
  const slots = new Int32Array(mask + 1);
  const firsts = new Int32Array(hashes.length);
  for (let word = 0; word < hashes.length; word++) {
    const high = hashes[word] & ~mask;
    let slot = hashes[word] & mask;
    while (slots[slot] !== 0 && !((slots[slot] & ~mask) === high && areSame((slots[slot] & mask) - 1, word)))
      slot = (slot + 1) & mask;
    if (slots[slot] === 0) slots[slot] = high | (word + 1);
    firsts[word] = (slots[slot] & mask) - 1;
  }
  return firsts;
}
