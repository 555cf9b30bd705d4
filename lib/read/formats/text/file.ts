// A file of text, decoded and cut into whole lines. Delimited text and ARFF are both read from one.
import iconv from 'iconv-lite';
import { InputError } from '@/lib/core/errors';
import type { Notice } from '@/lib/core/notice';
import { quote } from '@/lib/core/wording';
import type { Format } from '@/lib/table/types';
import { detach } from '../../cells/word-list';
import type { GridOptions } from '../../grid';
import { pipeInto, type Content } from '../bytes';
import { encodingOf, NOT_ASCII } from './encoding';
import { countLineBreaks, dropLines, wholeLines, type Lines } from './lines';

const SET_ENCODING = 'Set the encoding, such as utf-8, utf-16le or windows-1252.';
const SAMPLE_LINES = 300;
const SAMPLE_LENGTH = 2_000_000;
const ACCENTED_WORD = /[A-Za-z]{0,12}[^\0-\x7f][^\0-@[-`{-\x7f]{0,12}/;

export interface TextFile {
  format: Pick<Format, 'encoding' | 'encodingExample'>;
  /** The first lines. */
  sample: string;
  read(skipLines: number): AsyncIterable<Lines>;
  /** Complete once the lines have been read. */
  notices(): Notice[];
}

async function sampleOf(lines: AsyncIterable<Lines>): Promise<string> {
  let sample = '';
  for await (const { text, firstLine } of lines) {
    sample += text;
    if (firstLine + countLineBreaks(text) > SAMPLE_LINES || sample.length > SAMPLE_LENGTH) break;
  }
  return sample;
}

async function firstAccentedWord(lines: AsyncIterable<Lines>): Promise<string | undefined> {
  for await (const { text } of lines) {
    const at = text.search(NOT_ASCII);
    if (at >= 0) return detach(ACCENTED_WORD.exec(text.slice(Math.max(0, at - 12), at + 13))?.[0] ?? '');
  }
}

export async function openText(content: Content, options: GridOptions): Promise<TextFile> {
  const chosen = options.encoding?.toLowerCase();
  if (chosen !== undefined && (!iconv.encodingExists(chosen) || /^(base64|hex)$/.test(chosen))) {
    const message = `The encoding ${quote(chosen)} is not known. ${SET_ENCODING}`;
    throw new InputError('unknown-encoding', message, ['encoding']);
  }
  const encoding = chosen ?? (await encodingOf(content, options.related));
  const allLines = () => wholeLines(pipeInto(content.pieces(), iconv.decodeStream(encoding)));
  const example = encoding.startsWith('utf') ? undefined : await firstAccentedWord(allLines());
  let garbledLine: number | undefined;
  return {
    format: { encoding, ...(example && { encodingExample: example }) },
    sample: await sampleOf(allLines()),
    async *read(skipLines) {
      for await (const lines of allLines()) {
        const skip = Math.max(0, skipLines + 1 - lines.firstLine);
        const text = dropLines(lines.text, skip);
        const firstLine = lines.firstLine + skip;
        const garbled = text.indexOf('\ufffd');
        if (garbled >= 0) garbledLine ??= firstLine + countLineBreaks(text, garbled);
        if (text) yield { text, firstLine };
      }
    },
    notices() {
      if (garbledLine !== undefined) {
        const message = `Line ${garbledLine} has characters that are not ${encoding}, shown as "\ufffd". ${SET_ENCODING}`;
        return [{ code: 'garbled-text', level: 'warning', message, options: ['encoding'] }];
      }
      if (chosen || !example) return [];
      const message = `The text was read as ${encoding}, which gives ${quote(example)}. If that looks wrong, set the encoding.`;
      return [{ code: 'encoding', level: 'info', message, options: ['encoding'] }];
    },
  };
}
