import { InputError } from '@/lib/core/errors';
import {
  isNumberColumn,
  type CategoryColumn,
  type Column,
  type Format,
  type ReadOptions,
  type Source,
  type Table,
} from '@/lib/table/types';
import { mergedColumn, spelledColumn } from './cells/category-column';
import type { Cells } from './cells/cells';
import { typeColumns, type UntypedColumn } from './cells/columns';
import { LIMITS } from './limits';
import { isNoNumber, isUsualMissing } from './cells/missing';
import { isNoData } from './cells/no-data';
import { tidyName } from './names';
import { openGrid } from './formats/open';
import { hasMoreValuesThan, spellingsOf } from './cells/spellings';
import { endsInSums, withoutSums } from './layout/sums-row';
import { readUntyped } from './cells/untyped';
import { quote, quoteSome } from '@/lib/core/wording';

export { generatedName, isGeneratedName } from './names';

const GLANCED_ROWS = 10_000;

function withWantedTypes(columns: UntypedColumn[], types: ReadOptions['types'] = []): UntypedColumn[] {
  const wanted = new Map(types.map((entry) => [tidyName(entry.name), entry]));
  const names = new Set(columns.map(({ name }) => name));
  for (const [name, { type, levels }] of wanted) {
    if (!names.has(name)) {
      throw new InputError(
        'unknown-column',
        `A type is set for ${quote(name)}, but there is no such column. The columns are ${quoteSome([...names])}.`,
      );
    }
    if (levels?.length && type !== 'ordinal') {
      throw new InputError(
        'bad-levels',
        `Levels are given for ${quote(name)}, but only an ordinal column has an order. Set its type to ordinal.`,
      );
    }
  }
  return columns.map((column) => ({ ...column, wanted: wanted.get(column.name) }));
}

function labelReader(
  cellsByName: Map<string, Cells>,
  { noData }: Format,
  { asIs, notMissing }: ReadOptions,
): Table['labelsOf'] {
  return (column: Column): CategoryColumn | null => {
    if (!isNumberColumn(column)) return column;
    const cells = cellsByName.get(column.name);
    if (!cells || hasMoreValuesThan(column.values, LIMITS.classes)) return null;
    const spellings = spellingsOf(cells);
    const codes = noData?.find((entry) => entry.column === column.name)?.codes;
    const isMark = asIs ? isUsualMissing : (text: string) => isNoNumber(text) || isNoData(text, codes);
    const isGap = (text: string) => text === '' || (isMark(text) && !notMissing?.includes(text));
    return (asIs ? spelledColumn : mergedColumn)(column.name, spellings, isGap);
  };
}

/** Reads a file of any supported format into typed columns. What is wrong with the file is an InputError. */
export async function readTable(source: Source, options: ReadOptions = {}): Promise<Table> {
  let grid = await openGrid(source, options);
  const read = async (spelledOut?: Set<number>) => {
    const untyped = await readUntyped(grid, { missing: options.missing, spelledOut });
    return {
      untyped,
      typed: typeColumns(withWantedTypes(untyped.columns, options.types), grid.format, options),
    };
  };
  let { untyped, typed } = await read();
  const mayHaveTotals = ['delimited', 'xlsx'].includes(grid.format.kind);
  if (mayHaveTotals && !options.asIs && endsInSums(typed.columns, untyped.rows)) {
    grid = withoutSums(grid, untyped.rows);
    ({ untyped, typed } = await read());
  }
  // Codes such as 12E3 passed for numbers, and their spelling is needed after all.
  const misspelled = untyped.columns.filter(
    ({ cells }, index) => cells.unspelledCells > 0 && !isNumberColumn(typed.columns[index]),
  );
  if (misspelled.length > 0)
    ({ untyped, typed } = await read(new Set(misspelled.map(({ position }) => position))));

  // The table keeps these cells alive, so it is spared those whose first rows show too many values to be classes.
  const numeric = untyped.columns.filter((_, index) => {
    const column = typed.columns[index];
    if (!isNumberColumn(column)) return false;
    return (
      untyped.rows < GLANCED_ROWS ||
      !hasMoreValuesThan(column.values.subarray(0, GLANCED_ROWS), LIMITS.classes)
    );
  });
  return {
    name: source.name,
    rows: untyped.rows,
    columns: typed.columns,
    head: untyped.head,
    format: typed.format,
    notices: [...untyped.notices, ...typed.notices],
    labelsOf: labelReader(new Map(numeric.map(({ name, cells }) => [name, cells])), typed.format, options),
  };
}
