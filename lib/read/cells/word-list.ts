import { randomInt } from 'node:crypto';
import { InputError } from '@/lib/core/errors';
import { LIMITS } from '../limits';

/** Random, so that no file can be written to collide. It changes no result. */
const SEED = randomInt(2 ** 31);

/** V8 makes a substring of 13 characters or more a view, which would keep its whole chunk of the file alive. */
export function detach(text: string): string {
  return text.length < 13 ? text : Buffer.from(text).toString();
}

/** FNV-1a, with the high bits folded into the low ones that pick a slot. */
function hashOf(text: string): number {
  let hash = SEED;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash ^ (hash >>> 15);
}

/**
 * Numbers texts in order of first appearance. On a column of identifiers a Map takes twice as long,
 * because it hashes each new text twice and follows a pointer for every comparison.
 */
export class WordList {
  readonly words: string[] = [];
  /** Pairs of a hash and one more than the word's code; 0 marks a free slot. */
  private slots = new Int32Array(8);

  codeOf(text: string): number {
    const { slots, words } = this;
    const hash = hashOf(text);
    const mask = slots.length - 1;
    let slot = (hash << 1) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] === hash && words[slots[slot + 1] - 1] === text) return slots[slot + 1] - 1;
    }
    if (words.length === LIMITS.distinctTexts) {
      throw new InputError(
        'too-many-texts',
        `A column has more than ${LIMITS.distinctTexts / 1e6} million different texts. Remove it, or use a sample of the rows.`,
      );
    }
    slots[slot] = hash;
    slots[slot + 1] = words.push(detach(text));
    if (4 * words.length > slots.length) this.grow();
    return words.length - 1;
  }

  /** Frees the index, once no more texts will come. */
  close(): void {
    this.slots = new Int32Array(0);
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(2 * old.length));
    const mask = slots.length - 1;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from] << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
  }
}
