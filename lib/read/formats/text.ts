import type { Transform } from 'node:stream';
import AutoDetectDecoderStream from 'autodetect-decoder-stream';
import iconv from 'iconv-lite';
import { InputError } from '@/lib/core/errors';
import type { Notice } from '@/lib/core/notice';
import { PIECE_BYTES, pipeInto, type Content } from './bytes';
import { LIMITS } from '../limits';

const SET_ENCODING = 'Set the encoding (--encoding), such as utf-8, utf-16le or windows-1252.';
const SAMPLE_LINES = 300;
const SAMPLE_LENGTH = 2_000_000;

/** Whole lines, each ended by "\n". */
export interface Lines {
  text: string;
  /** Counted from 1. */
  firstLine: number;
}

export interface TextFile {
  encoding: string;
  /** The first lines. */
  sample: string;
  /** The first line seen so far with bytes that are not of the encoding. */
  garbledLine: number | null;
  read(skipLines: number): AsyncIterable<Lines>;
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

async function* wholeLines(decoded: AsyncIterable<string | Buffer>): AsyncGenerator<Lines> {
  let rest = '';
  let firstLine = 1;
  for await (const chunk of decoded) {
    const piece = chunk.toString();
    // A final "\r" may be half of a line end.
    const end = Math.max(piece.lastIndexOf('\n'), piece.slice(0, -1).lastIndexOf('\r')) + 1;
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

export async function openText(content: Content, chosen: string | undefined): Promise<TextFile> {
  if (chosen !== undefined && !iconv.encodingExists(chosen)) {
    throw new InputError('unknown-encoding', `The encoding "${chosen}" is not known. ${SET_ENCODING}`);
  }
  const decoder: Transform & { _detectedEncoding?: string } = chosen
    ? iconv.decodeStream(chosen)
    : new AutoDetectDecoderStream({ defaultEncoding: 'utf-8', consumeSize: PIECE_BYTES });
  const encodingOf = () => (chosen ?? (decoder._detectedEncoding || 'utf-8')).toLowerCase();
  let sample = '';
  try {
    for await (const { text, firstLine } of wholeLines(pipeInto(content.pieces(), decoder))) {
      sample += text;
      if (firstLine + countLineBreaks(text) > SAMPLE_LINES || sample.length > SAMPLE_LENGTH) break;
    }
  } catch (error) {
    if (iconv.encodingExists(encodingOf())) throw error;
    throw new InputError(
      'unknown-encoding',
      `The text seems to be ${encodingOf()}, which cannot be read. ${SET_ENCODING}`,
    );
  }
  const file: TextFile = {
    encoding: encodingOf(),
    sample,
    garbledLine: null,
    async *read(skipLines) {
      for await (const lines of wholeLines(pipeInto(content.pieces(), iconv.decodeStream(file.encoding)))) {
        const skip = Math.max(0, skipLines + 1 - lines.firstLine);
        const text = dropLines(lines.text, skip);
        const firstLine = lines.firstLine + skip;
        const garbled = text.indexOf('\ufffd');
        if (garbled >= 0) file.garbledLine ??= firstLine + countLineBreaks(text, garbled);
        if (text) yield { text, firstLine };
      }
    },
  };
  return file;
}

export function encodingNotices(file: TextFile, chosen: string | undefined): Notice[] {
  if (file.garbledLine !== null) {
    const message = `Line ${file.garbledLine} has characters that are not ${file.encoding}, shown as "\ufffd". ${SET_ENCODING}`;
    return [{ code: 'garbled-text', level: 'warning', message }];
  }
  if (chosen || file.encoding.startsWith('utf')) return [];
  const message = `The text was read as ${file.encoding}. If accents look wrong, set the encoding (--encoding).`;
  return [{ code: 'encoding', level: 'info', message }];
}
