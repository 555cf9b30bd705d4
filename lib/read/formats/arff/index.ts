import { InputError } from '@/lib/core/errors';
import { badArff, parseAttribute, type Attribute } from './header';
import { mayPassLimits, countLines, type Content } from '../bytes';
import type { Grid, GridOptions, Row } from '../../grid';
import { checkShape } from '../../limits';
import { RaggedRows } from '../../layout/ragged';
import type { TextFile } from '../text/file';
import { denseRow, sparseRow } from './rows';
import { countOf, quote } from '@/lib/core/wording';

/** A short sparse line can stand for thousands of cells. */
const BATCH_CELLS = 200_000;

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

export async function openArff(content: Content, file: TextFile, options: GridOptions): Promise<Grid> {
  const { attributes, dataLine } = await readHeader(file);
  const width = attributes.length;
  if (mayPassLimits(content) || /^\s*\{/m.test(file.sample) || width > 100) {
    checkShape((await countLines(content)) - dataLine, width);
  }
  // What a sparse row leaves out is zero, which for a list of values is the first.
  const zeros = attributes.map(({ declared }) => {
    if ('levels' in declared) return declared.levels[0] ?? '';
    return { numeric: '0', date: '1970-01-01', string: '' }[declared.type];
  });
  const dated = attributes.flatMap(({ toIso }, column) => (toIso ? [{ toIso, column }] : []));
  let weighted = false;
  let ragged = new RaggedRows(options, false);
  const faultOf = (line: number, text: string, values: number) => ({
    problem: `Line ${line} has ${countOf(values, 'value')}, but the header declares ${countOf(width, 'attribute')}: ${quote(text)}`,
    fix: 'Write ? for a missing value, and put quotes around a value that holds a comma',
  });

  async function* rows(): AsyncGenerator<Row[]> {
    let batch: Row[] = [];
    let goodRows = 0;
    ragged = new RaggedRows(options, false);
    for await (const { text, firstLine } of file.read(dataLine)) {
      for (const [index, spelled] of text.split('\n').entries()) {
        const line = spelled.trim();
        if (line === '' || line.startsWith('%')) continue;
        const parsed = line.startsWith('{')
          ? sparseRow(line, zeros, firstLine + index)
          : denseRow(line, width);
        const row = parsed.cells;
        weighted ||= parsed.weighted;
        if (row.length !== width) {
          ragged.add(() => faultOf(firstLine + index, line, row.length), goodRows);
          continue;
        }
        goodRows++;
        for (const { toIso, column } of dated) row[column] = toIso(row[column]);
        if (batch.push(row) * width < BATCH_CELLS) continue;
        yield batch;
        batch = [];
      }
      if (batch.length > 0) yield batch;
      batch = [];
    }
    ragged.check(goodRows);
  }

  const weights = {
    code: 'row-weights',
    level: 'warning',
    message: 'The rows have weights, which are not used: every row counts once.',
  } as const;
  return {
    format: { kind: 'arff', gzipped: content.gzipped, ...file.format },
    names: attributes.map(({ name }) => name),
    declared: attributes.map(({ declared }) => declared),
    isStoredNumber: (column) => attributes[column].declared.type === 'numeric',
    rows,
    notices: () => [...file.notices(), ...ragged.notices(), ...(weighted ? [weights] : [])],
  };
}
