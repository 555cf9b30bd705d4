// From a file or a grid to the cells of the columns that a model wants.
import { InputError } from '@/lib/core/errors';
import { quote } from '@/lib/core/wording';
import type { Source } from '@/lib/table/types';
import { readUntyped, type PlacedColumn } from '../cells/untyped';
import { isBlank, type Grid, type GridOptions } from '../grid';
import { matchByName, nameByPosition } from './match-columns';
import type { Reading } from './types';

export interface Matched {
  grid: Grid;
  rows: number;
  blankRows: number;
  all: PlacedColumn[];
  /** By the name that it had in training. */
  found: Map<string, PlacedColumn>;
}

function requiredNames({ columns }: Reading): string[] {
  return columns.filter(({ optional }) => !optional).map(({ name }) => name);
}

/** A level that was decoded wrongly would pass for an unknown one. */
function refuseGarbled({ columns }: Reading, { found, grid }: Matched): void {
  const isGarbled = (text: string) => text.includes('\ufffd');
  for (const { name, levels } of columns) {
    const garbled = levels && found.get(name)?.cells.words.find(isGarbled);
    if (!garbled || levels.some(isGarbled)) continue;
    throw new InputError(
      'garbled-text',
      `${quote(garbled)} in ${quote(name)} has characters that are not ${grid.format.encoding ?? 'readable'}. Save the new rows as UTF-8.`,
    );
  }
}

export async function matchGrid(grid: Grid, reading: Reading): Promise<Matched> {
  const { columns, target, cuts, header, format, options } = reading;
  const byPosition = grid.format.header === false && format.header === false;
  const optional = [...columns.filter((column) => column.optional).map(({ name }) => name), target];
  const read = async (spelledOut?: Set<number>): Promise<Matched> => {
    let blankRows = 0;
    async function* counted() {
      blankRows = 0;
      for await (const batch of grid.rows()) {
        for (const row of batch) if (row.length > 1 && row.every(isBlank)) blankRows++;
        yield batch;
      }
    }
    const untyped = await readUntyped(
      { ...grid, rows: counted },
      { missing: options.missing, spelledOut, keepMargins: byPosition },
    );
    const all = byPosition ? nameByPosition(untyped.columns, header, target) : untyped.columns;
    const found = matchByName(all, requiredNames(reading), optional, header);
    return { grid, rows: untyped.rows, blankRows, all, found };
  };
  const first = await read();
  refuseGarbled(reading, first);
  // Codes such as 12E3 passed for numbers, and their spelling is needed after all.
  const categories = columns.filter(({ type }) => type !== 'numeric' && type !== 'date');
  const misspelled = [...categories.map(({ name }) => name), ...(cuts ? [] : [target])].flatMap((name) => {
    const column = first.found.get(name);
    return column && column.cells.unspelledCells > 0 ? [column.position] : [];
  });
  return misspelled.length > 0 ? read(new Set(misspelled)) : first;
}

/** New rows often come from another program, so their layout is guessed afresh before the training file's is tried. */
export async function matchFile(source: Source, reading: Reading): Promise<Matched> {
  // A program that predicts only JSON rows need not load the decoders.
  const { openGrid } = await import('../formats/open');
  const { missing, asIs, skipRows, sheet: chosenSheet } = reading.options;
  const { delimiter, header, sheet } = reading.format;
  const knownNames = new Set(requiredNames(reading));
  const words = [
    ...reading.header,
    ...reading.classes,
    ...reading.columns.flatMap(({ levels = [] }) => levels),
  ];
  const related = { encoding: reading.format.encoding, words };
  const match = async (layout: GridOptions) =>
    matchGrid(await openGrid(source, { missing, asIs, knownNames, related, ...layout }), reading);
  try {
    return await match({});
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return match({ skipRows, delimiter, header, sheet: chosenSheet && sheet }).catch(() => {
      throw error;
    });
  }
}
