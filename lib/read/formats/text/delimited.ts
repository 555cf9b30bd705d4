import { InputError } from '@/lib/core/errors';
import { BodyReader } from '../../layout/body';
import { countLines, mayPassLimits, type Content } from '../bytes';
import { chooseDialect, declaredDelimiter, nextQuoting, splitRows, type Dialect } from './dialect';
import { ReadAgain, type Batch, type Grid, type GridOptions, type Row } from '../../grid';
import { findLayout, type Layout } from '../../layout/layout';
import { checkShape, LIMITS } from '../../limits';
import type { TextFile } from './file';
import { countLineBreaks, dropLines, type Lines } from './lines';

const LONG_COMMENT = 20;
const MISPLACED = 'that does not close at the end of its cell';

/** Lines are only needed for messages, so they are counted on demand. */
function batchOf(rows: Row[], firstLine: number): Batch {
  let row = 0;
  let line = firstLine;
  return {
    rows,
    lineOf(index) {
      if (index < row) [row, line] = [0, firstLine];
      for (; row < index; row++) line += 1 + countLineBreaks(rows[row].join(''));
      return line;
    },
  };
}

function badQuote(line: number, problem: string): InputError {
  return new InputError(
    'bad-quote',
    `Line ${line} has a quote (") ${problem}. Put the whole cell in quotes and double each quote inside it, ` +
      'or set the separator or the lines above the header.',
    ['delimiter', 'skipRows'],
  );
}

async function* batchesOf(pieces: AsyncIterable<Lines>, dialect: Dialect): AsyncGenerator<Batch> {
  let open = null as Lines | null;
  for await (const piece of pieces) {
    const { text, firstLine }: Lines = open
      ? { text: open.text + piece.text, firstLine: open.firstLine }
      : piece;
    // Only a quote can close the open cell, so there is no need to parse it again until one comes.
    const stillOpen = open !== null && !piece.text.includes('"');
    if (text.length > LIMITS.rowLength && stillOpen) break;
    if (stillOpen) {
      open = { text, firstLine };
      continue;
    }
    const { rows, rest, misquotedRow } = splitRows(text, dialect);
    const batch = batchOf(rows, firstLine);
    if (misquotedRow !== null) throw badQuote(batch.lineOf(misquotedRow), MISPLACED);
    yield batch;
    open = rest ? { text: rest, firstLine: firstLine + countLineBreaks(text) - countLineBreaks(rest) } : null;
    if (rest.length > LIMITS.rowLength) break;
  }
  if (open) throw badQuote(open.firstLine, 'that is never closed');
}

/** A file's way of quoting may first show on any line. The file is then read again, as if it had shown at the top. */
function requotingReader(open: () => AsyncIterable<Lines>, first: Dialect): () => AsyncGenerator<Batch> {
  let dialect = first;
  let firstFault: InputError | undefined;
  return async function* () {
    try {
      yield* batchesOf(open(), dialect);
    } catch (error) {
      if (!(error instanceof InputError) || error.code !== 'bad-quote') throw error;
      firstFault ??= error;
      const next = nextQuoting(dialect);
      if (!next) throw firstFault;
      dialect = next;
      throw new ReadAgain();
    }
  };
}

/** A long run of comments would fill the sample. Its last lines are left to be judged, since one may be the header. */
async function surplusComments(file: TextFile): Promise<number> {
  const isComment = (line: string) => line.startsWith('#') || line === '';
  if (!file.sample.split('\n', LONG_COMMENT).every(isComment)) return 0;
  for await (const { text, firstLine } of file.read(0)) {
    const index = text.search(/^[^#\n]/m);
    if (index >= 0) return Math.max(0, firstLine + countLineBreaks(text, index) - LONG_COMMENT / 2);
  }
  return 0;
}

/** The lines after `skip`, as many as one sample holds. */
async function sampleAfter(file: TextFile, skip: number): Promise<string> {
  if (skip <= 1) return dropLines(file.sample, skip);
  let sample = '';
  for await (const { text } of file.read(skip)) {
    if ((sample += text).length >= file.sample.length) break;
  }
  return sample;
}

/** Refuses a table with too many cells before any is stored, and gives about the number of rows. */
async function checkRowCount(content: Content, { names, firstDataLine }: Layout): Promise<number> {
  const mostRows = Math.floor(LIMITS.cells / names.length);
  let lines = await countLines(content);
  if (lines > mostRows) lines = await countLines(content, { outsideQuotes: true });
  checkShape(lines - firstDataLine + 1, names.length);
  return Math.min(lines + 1, mostRows);
}

/** A little more than the sample's line lengths suggest, so that the columns are seldom copied to grow. */
function estimateRows({ size }: Content, sample: string, { names }: Layout): number | undefined {
  if (!size) return undefined;
  const lines = (1.03 * size * countLineBreaks(sample)) / sample.length;
  return Math.ceil(Math.min(lines, size / names.length));
}

export async function openDelimited(content: Content, file: TextFile, options: GridOptions): Promise<Grid> {
  const declared = declaredDelimiter(file.sample);
  const skip = Math.max(options.skipRows ?? (await surplusComments(file)), declared ? 1 : 0);
  const sample = await sampleAfter(file, skip);
  const dialect = chooseDialect(sample, options.delimiter ?? declared);
  const { rows, rest, misquotedRow } = splitRows(sample, dialect);
  if (rows.length === 0 && rest) throw badQuote(skip + 1, 'that is never closed');
  const start = batchOf(rows, skip + 1);
  // Such a quote swallows the lines after it, and the header may be among them.
  if (misquotedRow !== null) throw badQuote(start.lineOf(misquotedRow), MISPLACED);
  const layout = findLayout(start, options, dialect.delimiter);

  const expectedRows = mayPassLimits(content)
    ? await checkRowCount(content, layout)
    : estimateRows(content, sample, layout);
  const body = new BodyReader(layout, options, 'Line');
  const { skipRows, header } = layout;
  const { delimiter } = dialect;
  const batches = requotingReader(() => file.read(layout.firstDataLine - 1), dialect);
  return {
    format: {
      kind: 'delimited',
      gzipped: content.gzipped,
      ...file.format,
      delimiter,
      skipRows,
      header,
    },
    names: layout.names,
    expectedRows,
    rows: () => body.read(batches()),
    notices: () => [...file.notices(), ...layout.notices, ...body.notices()],
  };
}
