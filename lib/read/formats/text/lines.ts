import { InputError } from '@/lib/core/errors';
import { LIMITS } from '../../limits';

/** Whole lines, each ended by "\n". */
export interface Lines {
  text: string;
  /** Counted from 1. */
  firstLine: number;
}

export function countLineBreaks(text: string, end = text.length): number {
  let breaks = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) breaks++;
  return breaks;
}

export function dropLines(text: string, lines: number): string {
  let start = 0;
  for (let line = 0; line < lines && start < text.length; line++) start = text.indexOf('\n', start) + 1;
  return text.slice(start);
}

/** NUL is dropped: it is never meant as content, and Postgres cannot store it. */
function tidy(text: string): string {
  const clean = text.includes('\0') ? text.replaceAll('\0', '') : text;
  return clean.includes('\r') ? clean.replace(/\r\n?/g, '\n') : clean;
}

export async function* wholeLines(decoded: AsyncIterable<string | Buffer>): AsyncGenerator<Lines> {
  let rest = '';
  let firstLine = 1;
  for await (const chunk of decoded) {
    const piece = chunk.toString();
    // A final "\r" may be half of a line end.
    const fed = piece.lastIndexOf('\n') + 1;
    const end = fed + piece.slice(fed, -1).lastIndexOf('\r') + 1;
    if (end > 0) {
      const text = tidy(rest + piece.slice(0, end));
      yield { text, firstLine };
      firstLine += countLineBreaks(text);
      rest = '';
    }
    rest += piece.slice(end);
    if (rest.length > LIMITS.rowLength) {
      throw new InputError(
        'row-too-long',
        `Line ${firstLine} is longer than ${LIMITS.rowLength / 1e6} million characters. A table has one example on each line.`,
      );
    }
  }
  // Old DOS programs end a file with Ctrl-Z.
  if (rest) yield { text: tidy(`${rest.replace(/\x1a$/, '')}\n`), firstLine };
}
