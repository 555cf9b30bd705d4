import { TextIndex } from './text-index';

/** From this many words on, and at each doubling, a column is asked whether its words repeat. */
const FIRST_JUDGED = 1 << 14;
/** The share of the words seen only once from which looking for repeats costs more than it saves. */
const LONE_SHARE = 0.92;
const BLOCK_BITS = 8;
const BLOCK_WORDS = 1 << BLOCK_BITS;

/** V8 makes a substring of 13 characters or more a view, which would keep its whole chunk of the file alive. */
export function detach(text: string): string {
  return text.length < 13 ? text : Buffer.from(text).toString();
}

/** Many words as one string, which is far less work for the garbage collector. */
class Block {
  private readonly text: string;
  private readonly starts: Int32Array;

  constructor(words: string[]) {
    this.text = detach(words.join(' '));
    this.starts = new Int32Array(words.length + 1);
    for (let i = 0; i < words.length; i++) this.starts[i + 1] = this.starts[i] + words[i].length + 1;
  }

  get length(): number {
    return this.starts.length - 1;
  }

  at(index: number): string {
    return this.text.slice(this.starts[index], this.starts[index + 1] - 1);
  }
}

/**
 * A column's words in order of first appearance, each with its number of cells. Once they have shown that they seldom
 * repeat, as amounts, timestamps and identifiers do, every later cell is listed as a word of its own, repeat or not.
 */
export class WordList {
  length = 0;
  private counted: string[] = [];
  private readonly counts: number[] = [];
  private index: TextIndex | null = new TextIndex(this.counted);
  private blocks: Block[] = [];
  private waiting: string[] = [];

  /** Notes a cell, and gives its word's code. */
  add(text: string): number {
    if (this.index === null) {
      if (this.waiting.push(text) === BLOCK_WORDS) this.endBlock();
      return this.length++;
    }
    const code = this.index.codeOf(text);
    if (code < this.length) this.counts[code]++;
    else this.addNew(text);
    return code;
  }

  /** Once no more cells will come, and before any word is asked for. */
  close(): void {
    this.index = null;
    if (this.waiting.length > 0) this.endBlock();
  }

  at(code: number): string {
    const listed = code - this.counted.length;
    return listed < 0 ? this.counted[code] : this.blocks[listed >> BLOCK_BITS].at(listed % BLOCK_WORDS);
  }

  cellsAt(code: number): number {
    return code < this.counts.length ? this.counts[code] : 1;
  }

  find(test: (word: string) => unknown, among = Infinity): string | undefined {
    for (let code = 0; code < Math.min(among, this.length); code++)
      if (test(this.at(code))) return this.at(code);
  }

  every(test: (word: string) => boolean): boolean {
    return this.find((word) => !test(word)) === undefined;
  }

  cellsWhere(test: (word: string) => boolean): number {
    let cells = 0;
    for (let code = 0; code < this.length; code++) if (test(this.at(code))) cells += this.cellsAt(code);
    return cells;
  }

  respell(spell: (word: string) => string): void {
    this.counted = this.counted.map(spell);
    this.blocks = this.blocks.map(
      (block) => new Block(Array.from({ length: block.length }, (_, index) => spell(block.at(index)))),
    );
  }

  /** The different words with their numbers of cells, and `codes` as indices into them. */
  distinct(codes: Int32Array): { texts: string[]; counts: number[]; codes: Int32Array } {
    if (this.blocks.length === 0) return { texts: this.counted, counts: this.counts, codes };
    const texts: string[] = [];
    const index = new TextIndex(texts, this.length);
    const merged = new Int32Array(this.length);
    for (let code = 0; code < merged.length; code++) merged[code] = index.codeOf(this.at(code));
    const counts = new Array<number>(texts.length).fill(0);
    for (let code = 0; code < merged.length; code++) counts[merged[code]] += this.cellsAt(code);
    // The texts are views, which keep the repeats beside them alive.
    const kept = texts.length < this.length / 2 ? texts.map(detach) : texts;
    return { texts: kept, counts, codes: codes.map((code) => merged[code]) };
  }

  private addNew(text: string): void {
    this.counted[this.length] = detach(text);
    const words = (this.length = this.counts.push(1));
    if (words < FIRST_JUDGED || (words & (words - 1)) !== 0) return;
    if (this.counts.filter((cells) => cells === 1).length >= LONE_SHARE * words) this.index = null;
  }

  private endBlock(): void {
    this.blocks.push(new Block(this.waiting));
    this.waiting = [];
  }
}
