import { InputError } from '@/lib/core/errors';
import { badArff, parseAttribute, splitValues, unquote, type Attribute } from './arff-header';
import { mayPassLimits, countLines, type Content } from './bytes';
import type { Grid, GridOptions, Row } from '../grid';
import { checkShape } from '../limits';
import { encodingNotices, type TextFile } from './text';
import { countOf, quote } from '@/lib/core/wording';

/** A short sparse line can stand for thousands of cells. */
const BATCH_CELLS = 200_000;
const WEIGHT = /,\s*\{\s*[\d.eE+-]+\s*\}$/;
const SPARSE_ENTRY = /\s*(\d+)\s+('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^,]+)\s*(?:,|$)/y;

/** The first line that is not a comment, if the file has one. ARFF comments can outrun any sample. */
export async function isArff(file: TextFile): Promise<boolean> {
  const firstStatement = (text: string) => /^[ \t]*([^%\s].*)/m.exec(text)?.[1];
  let statement = firstStatement(file.sample);
  if (statement === undefined) {
    for await (const { text } of file.read(0)) if ((statement = firstStatement(text))) break;
  }
  return /^@(relation|attribute)(\s|$)/i.test(statement ?? '');
}

async function readHeader(file: TextFile): Promise<{ attributes: Attribute[]; dataLine: number }> {
  const attributes: Attribute[] = [];
  let open = '';
  for await (const { text, firstLine } of file.read(0)) {
    for (const [index, spelled] of text.split('\n').entries()) {
      const line = `${open} ${spelled}`.trim();
      // A list of values may run over several lines.
      const runsOn =
        /^@attribute\s[^%]*\{[^}]*$/i.test(line) && line.length < 100_000 && !(open && /^\s*@/.test(spelled));
      open = runsOn ? line : '';
      if (runsOn || line === '' || /^(%|@relation)/i.test(line)) continue;
      if (/^@data\b/i.test(line) && attributes.length > 0) return { attributes, dataLine: firstLine + index };
      if (!/^@attribute/i.test(line))
        throw badArff(firstLine + index, `should be an @attribute line, or @data after them: ${quote(line)}`);
      checkShape(0, attributes.push(parseAttribute(line, firstLine + index)));
    }
  }
  throw new InputError(
    'bad-arff',
    'The ARFF file has no @data line, so it may be cut short. Export it again.',
  );
}

const cellOf = (token: string) => (token === '?' ? '' : unquote(token));

function sparseRow(text: string, zeros: Row, line: number): Row {
  const row = zeros.slice();
  const entries = text.slice(1, text.lastIndexOf('}')).trim();
  if (!text.includes('}')) throw badArff(line, 'does not close its sparse row with "}"');
  for (SPARSE_ENTRY.lastIndex = 0; SPARSE_ENTRY.lastIndex < entries.length;) {
    const entry = SPARSE_ENTRY.exec(entries);
    if (!entry || +entry[1] >= row.length) {
      throw badArff(
        line,
        `should list pairs of a column number (0 to ${row.length - 1}) and a value: ${quote(text)}`,
      );
    }
    row[+entry[1]] = cellOf(entry[2].trim());
  }
  return row;
}

function denseRow(text: string, width: number, line: number): Row {
  let tokens = /['"%]/.test(text) ? splitValues(text) : text.split(',');
  if (tokens.length === 1 && width > 1) tokens = text.split(/\s+/);
  if (tokens.length === width + 1 && tokens[width] === '') tokens.pop();
  if (tokens.length !== width) {
    throw new InputError(
      'ragged-row',
      `Line ${line} has ${countOf(tokens.length, 'value')}, but the header declares ${countOf(width, 'attribute')}: ${quote(text)}. ` +
        'Write ? for a missing value, and put quotes around a value that holds a comma.',
    );
  }
  return tokens.map((token) => cellOf(token.trim()));
}

export async function openArff(content: Content, file: TextFile, options: GridOptions): Promise<Grid> {
  const { attributes, dataLine } = await readHeader(file);
  const width = attributes.length;
  if (mayPassLimits(content) || /^\s*\{/m.test(file.sample) || width > 100) {
    checkShape((await countLines(content)) - dataLine, width);
  }
  // What a sparse row leaves out is zero, which for a list of values is the first.
  const zeros = attributes.map(({ declared }) => {
    if (declared.type === 'nominal') return declared.levels[0] ?? '';
    return { numeric: '0', date: '1970-01-01', string: '' }[declared.type];
  });
  const dated = attributes.flatMap(({ toIso }, column) => (toIso ? [{ toIso, column }] : []));
  let weighted = false;

  async function* rows(): AsyncGenerator<Row[]> {
    let batch: Row[] = [];
    for await (const { text, firstLine } of file.read(dataLine)) {
      for (const [index, spelled] of text.split('\n').entries()) {
        let line = spelled.trim();
        if (line === '' || line.startsWith('%')) continue;
        if (line.endsWith('}') && WEIGHT.test(line)) [line, weighted] = [line.replace(WEIGHT, ''), true];
        const row = line.startsWith('{')
          ? sparseRow(line, zeros, firstLine + index)
          : denseRow(line, width, firstLine + index);
        for (const { toIso, column } of dated) row[column] = toIso(row[column]);
        if (batch.push(row) * width < BATCH_CELLS) continue;
        yield batch;
        batch = [];
      }
      if (batch.length > 0) yield batch;
      batch = [];
    }
  }

  const weights = {
    code: 'row-weights',
    level: 'warning',
    message: 'The rows have weights, which are not used: every row counts once.',
  } as const;
  return {
    format: { kind: 'arff', gzipped: content.gzipped, encoding: file.encoding },
    names: attributes.map(({ name }) => name),
    declared: attributes.map(({ declared }) => declared),
    rows,
    notices: () => [...encodingNotices(file, options.encoding), ...(weighted ? [weights] : [])],
  };
}
