import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import type { GridOptions } from '../../grid';
import { pipeInto, type Content } from '../bytes';
import { wholeLines } from './lines';

/** chardet takes 0.3 s a megabyte, and needs far less. */
const DETECTED_BYTES = 50_000;
const MOST_RELATED_WORDS = 2000;
/** What Excel saves text in, by the language of Windows, and on an old Mac. */
const EXCEL_ENCODINGS = [
  ...[1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257, 874].map((page) => `windows-${page}`),
  ...['shift_jis', 'gb18030', 'big5', 'euc-kr', 'macintosh'],
];
export const NOT_ASCII = /[^\0-\x7f]/;

async function holdsUtf8(content: Content): Promise<boolean> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const piece of content.pieces()) {
    const bytes = rest.length > 0 ? Buffer.concat([rest, piece]) : piece;
    // A last character beyond ASCII may go on in the next piece.
    let end = bytes.length;
    if (bytes[end - 1] > 0x7f) end--;
    while (end > Math.max(0, bytes.length - 4) && bytes[end] >> 6 === 0b10) end--;
    if (!isUtf8(bytes.subarray(0, end))) return false;
    rest = bytes.subarray(end);
  }
  return isUtf8(rest);
}

/** The lines that say something of the encoding, from wherever they are in the file. */
async function linesBeyondAscii(content: Content): Promise<Buffer> {
  let found = '';
  for await (const { text } of wholeLines(pipeInto(content.pieces(), iconv.decodeStream('latin1')))) {
    for (const line of text.split('\n')) if (NOT_ASCII.test(line)) found += `${line}\n`;
    if (found.length >= DETECTED_BYTES) break;
  }
  return Buffer.from(found, 'latin1').subarray(0, 10 * DETECTED_BYTES);
}

/** The file's encoding, in iconv-lite's spelling. */
export async function encodingOf(content: Content, related: GridOptions['related']): Promise<string> {
  if (await holdsUtf8(content)) return 'utf-8';
  const lines = await linesBeyondAscii(content);
  const { analyse } = await import('chardet');
  const ranked = analyse(lines)
    .map(({ name }) => name.toLowerCase().replace(/^iso-8859-1$/, 'windows-1252'))
    .filter((name) => iconv.encodingExists(name) && name !== 'ascii');
  const [likeliest = 'windows-1252'] = ranked;
  if (!related || /^utf-(16|32)/.test(likeliest)) return likeliest;

  // A few new rows say too little by themselves. The right encoding is the one in which they spell what was learned.
  const words = related.words.filter((word) => NOT_ASCII.test(word)).slice(0, MOST_RELATED_WORDS);
  const inherited = related.encoding && !/^utf/.test(related.encoding) ? [related.encoding] : [];
  const [best] = [...new Set([...inherited, likeliest, ...ranked, ...EXCEL_ENCODINGS])]
    .map((name) => {
      const text = iconv.decode(lines, name);
      return { name, found: words.filter((word) => text.includes(word)).length };
    })
    .sort((a, b) => b.found - a.found);
  return best.name;
}
