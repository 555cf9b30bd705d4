/// <reference lib="es2024.string" />
import type { Parser } from './shapes';

/** The one block that is also held as a string, since words are mostly read in order. */
let opened: WordBlock | undefined;
let openedText = '';

/** Many words in one buffer, where the garbage collector need not visit or move them. */
export class WordBlock {
  private readonly bytes: Buffer;
  private readonly isWide: boolean;
  private readonly starts: Int32Array;

  constructor(words: string[]) {
    const text = words.join(' ');
    this.isWide = /[^\0-\xff]/.test(text);
    this.bytes = this.isWide ? Buffer.from(text.toWellFormed(), 'utf16le') : Buffer.from(text, 'latin1');
    const starts = (this.starts = new Int32Array(words.length + 1));
    for (let i = 0; i < words.length; i++) starts[i + 1] = starts[i] + words[i].length + 1;
  }

  get length(): number {
    return this.starts.length - 1;
  }

  /** A string of its own, unless the block is being read. */
  at(index: number): string {
    const start = this.starts[index];
    const end = this.starts[index + 1] - 1;
    return opened === this ? openedText.slice(start, end) : this.decode(start, end);
  }

  read<T>(index: number, parse: Parser<T>): T | null {
    if (opened !== this) [opened, openedText] = [this, this.decode(0, this.starts[this.length] - 1)];
    return parse(openedText, this.starts[index], this.starts[index + 1] - 1);
  }

  private decode(start: number, end: number): string {
    const { bytes, isWide } = this;
    return isWide ? bytes.toString('utf16le', 2 * start, 2 * end) : bytes.toString('latin1', start, end);
  }
}
