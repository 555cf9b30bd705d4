import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError } from '@/lib/core/errors';
import type { Source } from '@/lib/table/types';
import { checkBytes, LIMITS } from '../limits';

/** Small pieces keep the strings made from them in the young generation, where they are freed cheaply. */
export const PIECE_BYTES = 1 << 15;

/** A file's content, unzipped if it was gzipped. */
export interface Content {
  gzipped: boolean;
  /** The first bytes, one character each. */
  start: string;
  size: number | undefined;
  pieces(): AsyncIterable<Buffer>;
}

async function* limitedPieces(chunks: AsyncIterable<Uint8Array>, unzipped: boolean): AsyncGenerator<Buffer> {
  let total = 0;
  for await (const chunk of chunks) {
    checkBytes((total += chunk.length), unzipped);
    const buffer = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    for (let at = 0; at < buffer.length; at += PIECE_BYTES) yield buffer.subarray(at, at + PIECE_BYTES);
  }
}

/** Errors on either side surface in whoever reads `through`. */
export function pipeInto<T extends NodeJS.ReadWriteStream>(pieces: AsyncIterable<Buffer>, through: T): T {
  pipeline(Readable.from(pieces), through, () => {});
  return through;
}

async function* gunzip(pieces: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  try {
    yield* limitedPieces(pipeInto(pieces, createGunzip({ chunkSize: PIECE_BYTES })), true);
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith('Z_')) throw error;
    throw new InputError(
      'damaged-file',
      'The gzip file is damaged or cut short. Download or compress it again.',
    );
  }
}

async function startOf(pieces: AsyncIterable<Buffer>): Promise<string> {
  let start = '';
  for await (const piece of pieces) {
    start += piece.toString('latin1', 0, 1024);
    if (start.length >= 1024) break;
  }
  return start;
}

export async function openContent(source: Source): Promise<Content> {
  const { size } = source;
  checkBytes(size ?? 0, false);
  const stored = () => limitedPieces(source.open(), false);
  const start = await startOf(stored());
  if (!start.startsWith('\x1f\x8b')) return { gzipped: false, start, size, pieces: stored };
  const pieces = () => gunzip(stored());
  return { gzipped: true, start: await startOf(pieces()), size: undefined, pieces };
}

export async function wholeContent(content: Content): Promise<Buffer> {
  // Unzipping once without keeping anything refuses an oversized file in constant memory.
  if (content.gzipped) await countLines(content);
  const pieces: Buffer[] = [];
  for await (const piece of content.pieces()) pieces.push(piece);
  return Buffer.concat(pieces);
}

/** A cell takes at least a byte, so a smaller file cannot pass the limits. */
export function mayPassLimits(content: Content): boolean {
  return content.gzipped || (content.size ?? 0) > LIMITS.cells;
}

/**
 * Counts the lines that hold something. It does not parse, so a table past the limits is refused quickly and in
 * constant memory. Passing over the line breaks inside quotes is slower.
 */
export async function countLines(content: Content, { outsideQuotes = false } = {}): Promise<number> {
  let lines = 0;
  let quoted = false;
  for await (const piece of content.pieces()) {
    const raw = piece.toString('latin1');
    const text = raw.includes('\n') ? raw : raw.replaceAll('\r', '\n');
    let quote = outsideQuotes ? text.indexOf('"') : -1;
    for (let start = 0; start < text.length;) {
      const found = text.indexOf('\n', start);
      const end = found < 0 ? text.length : found;
      for (; quote >= 0 && quote < end; quote = text.indexOf('"', quote + 1)) quoted = !quoted;
      if (found >= 0 && !quoted && (start === 0 || end - start > 1)) lines++;
      start = end + 1;
      while (start < text.length && text.charCodeAt(start) === 10) start++;
    }
  }
  return lines;
}
