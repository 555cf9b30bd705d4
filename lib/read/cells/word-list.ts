import { gatherInts } from '@/lib/table/rows';
import { checkDistinctTexts } from '../limits';
import { firstOccurrences, hashOfPart } from './repeats';
import type { Parser } from './shapes';
import { TextIndex } from './text-index';
import { WordBlock } from './word-block';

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

const spelling: Parser<string> = (text, start, end) => text.slice(start, end);

/**
 * A column's words in order of first appearance, each with its number of cells. Once they have shown that they seldom
 * repeat, as amounts, timestamps and identifiers do, every later cell is listed as a word of its own, repeat or not.
 */
export class WordList {
  length = 0;
  private counted: string[] = [];
  private readonly counts: number[] = [];
  private index: TextIndex | null = new TextIndex(this.counted);
  private blocks: WordBlock[] = [];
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

  /** The same as `parse(at(code))`, without making a string. */
  read<T>(code: number, parse: Parser<T>): T | null {
    const listed = code - this.counted.length;
    return listed < 0
      ? parse(this.counted[code])
      : this.blocks[listed >> BLOCK_BITS].read(listed % BLOCK_WORDS, parse);
  }

  cellsAt(code: number): number {
    return code < this.counts.length ? this.counts[code] : 1;
  }

  find(test: (word: string) => unknown, among = Infinity): string | undefined {
    for (let code = 0; code < Math.min(among, this.length); code++)
      if (test(this.next(code))) return this.at(code);
  }

  every(test: (word: string) => boolean): boolean {
    return this.find((word) => !test(word)) === undefined;
  }

  cellsWhere(test: (word: string) => boolean): number {
    let cells = 0;
    for (let code = 0; code < this.length; code++) if (test(this.next(code))) cells += this.cellsAt(code);
    return cells;
  }

  respell(spell: (word: string) => string): void {
    this.counted = this.counted.map(spell);
    this.blocks = this.blocks.map(
      (block) => new WordBlock(Array.from({ length: block.length }, (_, index) => spell(block.at(index)))),
    );
  }

  /** The different words with their numbers of cells, and `codes` as indices into them. */
  distinct(codes: Int32Array): { texts: string[]; counts: ArrayLike<number>; codes: Int32Array } {
    if (this.blocks.length === 0) return { texts: this.counted, counts: this.counts, codes };
    const hashes = new Int32Array(this.length);
    for (let code = 0; code < hashes.length; code++) hashes[code] = this.read(code, hashOfPart) ?? 0;
    const merged = firstOccurrences(hashes, (a, b) => this.at(a) === this.at(b));
    let different = 0;
    for (let code = 0; code < merged.length; code++) if (merged[code] === code) different++;
    checkDistinctTexts(different);
    // A view would keep the repeats beside it alive.
    const areViews = different > this.length / 2;
    const [texts, counts] = [new Array<string>(different), new Int32Array(different)];
    for (let code = 0, next = 0; code < merged.length; code++) {
      if (merged[code] === code) texts[(merged[code] = next++)] = areViews ? this.next(code) : this.at(code);
      else merged[code] = merged[merged[code]];
      counts[merged[code]] += this.cellsAt(code);
    }
    return { texts, counts, codes: different < this.length ? gatherInts(merged, codes) : codes };
  }

  /** The same as `at`, and quicker for words in order. It is a view of its block. */
  next(code: number): string {
    return this.read(code, spelling) ?? '';
  }

  private addNew(text: string): void {
    this.counted[this.length] = detach(text);
    const words = (this.length = this.counts.push(1));
    if (words < FIRST_JUDGED || (words & (words - 1)) !== 0) return;
    if (this.counts.filter((cells) => cells === 1).length >= LONE_SHARE * words) this.index = null;
  }

  private endBlock(): void {
    this.blocks.push(new WordBlock(this.waiting));
    this.waiting = [];
  }
}
