import { checkDistinctTexts } from '../limits';

/** Random, so that no file can be written to collide. It changes no result. */
export const SEED = Math.floor(Math.random() * 2 ** 31);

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
export class TextIndex {
  /** Pairs of a hash and one more than the text's code; 0 marks a free slot. */
  private slots = new Int32Array(8);

  /** @param texts Empty. Each new text is put at its end. */
  constructor(private readonly texts: string[]) {}

  codeOf(text: string): number {
    const { slots, texts } = this;
    const hash = hashOf(text);
    const mask = slots.length - 1;
    let slot = (hash << 1) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] === hash && texts[slots[slot + 1] - 1] === text) return slots[slot + 1] - 1;
    }
    checkDistinctTexts(texts.length + 1);
    slots[slot] = hash;
    slots[slot + 1] = texts.push(text);
    if (4 * texts.length > slots.length) this.grow();
    return texts.length - 1;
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
