import { InputError } from '@/lib/core/errors';
import { BodyReader } from './body';
import { mayPassLimits, surveyLines, type Content } from './bytes';
import { chooseDialect, declaredDelimiter, splitRows, type Dialect } from './dialect';
import type { Batch, Grid, GridOptions, Row } from './grid';
import { findLayout } from './layout';
import { checkShape, LIMITS } from './limits';
import { countLineBreaks, dropLines, encodingNotices, type Lines, type TextFile } from './text';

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
      'or check the separator (--delimiter).',
  );
}

async function* batchesOf(pieces: AsyncIterable<Lines>, dialect: Dialect): AsyncGenerator<Batch> {
  let open = null as Lines | null;
  for await (const piece of pieces) {
    const { text, firstLine }: Lines = open
      ? { text: open.text + piece.text, firstLine: open.firstLine }
      : piece;
    const { rows, rest, misquotedRow } = splitRows(text, dialect);
    const batch = batchOf(rows, firstLine);
    if (misquotedRow !== null)
      throw badQuote(batch.lineOf(misquotedRow), 'that does not close at the end of its cell');
    yield batch;
    open = rest ? { text: rest, firstLine: firstLine + countLineBreaks(text) - countLineBreaks(rest) } : null;
    if (rest.length > LIMITS.rowLength) break;
  }
  if (open) throw badQuote(open.firstLine, 'that is never closed');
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

export async function openDelimited(content: Content, file: TextFile, options: GridOptions): Promise<Grid> {
  const declared = declaredDelimiter(file.sample);
  const skip = Math.max(options.skipRows ?? 0, declared ? 1 : 0);
  const sample = await sampleAfter(file, skip);
  const dialect = chooseDialect(sample, options.delimiter ?? declared);
  const { rows, rest } = splitRows(sample, dialect);
  if (rows.length === 0 && rest) throw badQuote(skip + 1, 'that is never closed');
  const layout = findLayout(batchOf(rows, skip + 1), options, dialect.delimiter);

  let expectedRows: number | undefined;
  if (mayPassLimits(content)) {
    const { lines, quoted } = await surveyLines(content);
    const dataLines = Math.max(0, lines - layout.firstDataLine + 1);
    if (!quoted) checkShape(dataLines, layout.names.length);
    expectedRows = Math.min(dataLines + layout.firstDataLine, Math.floor(LIMITS.cells / layout.names.length));
  }

  const body = new BodyReader(layout, options, 'Line');
  const { skipRows, header } = layout;
  const { delimiter } = dialect;
  return {
    format: {
      kind: 'delimited',
      gzipped: content.gzipped,
      encoding: file.encoding,
      delimiter,
      skipRows,
      header,
    },
    names: layout.names,
    expectedRows,
    rows: () => body.read(batchesOf(file.read(layout.firstDataLine - 1), dialect)),
    notices: () => [...encodingNotices(file, options.encoding), ...layout.notices, ...body.notices()],
  };
}
