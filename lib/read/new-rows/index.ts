import { InputError } from '@/lib/core/errors';
import type { Task } from '@/lib/roles/types';
import {
  isNumberColumn,
  type CategoryColumn,
  type Column,
  type Format,
  type ReadOptions,
  type Source,
} from '@/lib/table/types';
import { recode } from '../cells/category-column';
import type { Cells } from '../cells/cells';
import { typeColumns } from '../cells/columns';
import type { Grid, GridOptions, Row } from '../grid';
import { levelFinder } from '../cells/levels';
import { matchByName, nameByPosition } from './match-columns';
import { isMissing, isNoAnswer, isNoNumber } from '../cells/missing';
import { openGrid } from '../formats/open';
import { spellingsOf } from '../cells/spellings';
import { readUntyped, type PlacedColumn } from '../cells/untyped';
import { quote } from '@/lib/core/wording';

/** Rows to predict, read the way the training table was. */
export interface NewRows {
  rows: number;
  /** One for each of the task's predictors, with its type and levels. An unseen level has the code `levels.length`. */
  predictors: Column[];
  /** The file's own header. */
  names: string[];
  /** The file's own cells, in batches. */
  spelledRows(): AsyncIterable<Row[]>;
  /** Says which of a row's cells could not be read and so count as missing. Null if the file has none. */
  noteOn: ((row: number, cells: Row) => string) | null;
}

interface Matched {
  grid: Grid;
  rows: number;
  all: PlacedColumn[];
  matched: PlacedColumn[];
}

async function matchColumns(
  source: Source,
  { problem, dataset }: Task,
  options: GridOptions,
): Promise<Matched> {
  const names = problem.predictors.map(({ name }) => name);
  const trainingNames = dataset.columns.map(({ name }) => name);
  const grid = await openGrid(source, { ...options, knownNames: new Set(names) });
  const byPosition = grid.format.header === false && dataset.format.header === false;
  const read = async (spelledOut?: Set<number>) => {
    const { rows, columns } = await readUntyped(grid, {
      missing: options.missing,
      spelledOut,
      keepMargins: byPosition,
    });
    const all = byPosition ? nameByPosition(columns, trainingNames, dataset.target) : columns;
    return { grid, rows, all, matched: matchByName(all, names, trainingNames) };
  };
  const first = await read();
  const garbled = grid.notices().find(({ code }) => code === 'garbled-text');
  const trainingIsGarbled = problem.predictors.some(
    (column) => !isNumberColumn(column) && column.levels.some((level) => level.includes('\ufffd')),
  );
  if (garbled && !trainingIsGarbled)
    throw new InputError(garbled.code, `${garbled.message} Or save the new rows as UTF-8.`);
  const misspelled = first.matched.filter(
    ({ cells }, index) => cells.unspelledCells > 0 && !isNumberColumn(problem.predictors[index]),
  );
  return misspelled.length > 0 ? read(new Set(misspelled.map(({ position }) => position))) : first;
}

/** New rows often come from another program, so their layout is guessed afresh before the training file's is tried. */
async function matchInAnyLayout(source: Source, task: Task, options: ReadOptions): Promise<Matched> {
  const { missing, asIs, encoding, skipRows } = options;
  const { delimiter, header, sheet } = task.dataset.format;
  try {
    return await matchColumns(source, task, { missing, asIs });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return matchColumns(source, task, {
      missing,
      asIs,
      encoding,
      skipRows,
      delimiter,
      header,
      sheet: options.sheet && sheet,
    }).catch(() => {
      throw error;
    });
  }
}

function inTrainingLevels({ name, type, levels }: CategoryColumn, cells: Cells): CategoryColumn {
  const { texts, codes } = spellingsOf(cells);
  const find = levelFinder(levels);
  // A spreadsheet drops the zeros in front of a code.
  const findUnpadded = levelFinder(levels.map((level) => level.replace(/^0+(?=\d+$)/, '')));
  const levelOf = texts.map((text) => {
    const level = find(text);
    if (level >= 0 || isMissing(text)) return level;
    const unpadded = findUnpadded(text);
    return unpadded >= 0 ? unpadded : levels.length;
  });
  return recode(name, type, codes, levelOf, levels);
}

/** Another separator means another program or country, so there only a decimal mark that the user chose carries over. */
function precedentFor({ delimiter }: Format, training: Format, { decimal: chosen }: ReadOptions) {
  const carried = chosen === delimiter ? undefined : chosen;
  return {
    dateOrder: training.dateOrder,
    decimal: delimiter === training.delimiter ? training.decimal : carried,
  };
}

function holdsFractions(column: Column | undefined): boolean {
  if (!column || !isNumberColumn(column)) return false;
  return (
    column.values.some((value) => value % 1 !== 0 && !Number.isNaN(value)) &&
    !column.values.some((value) => Math.abs(value) > 1)
  );
}

/** A bare number is taken to be in the other side's unit, except that 0.45 beside 45% is a spreadsheet's percentage. */
function checkUnits({ problem, dataset }: Task, found: Format, numbers: Map<string, Column>): void {
  const unitsOf = ({ units }: Format) => new Map(units?.map(({ column, unit }) => [column, unit]));
  const [learned, given] = [unitsOf(dataset.format), unitsOf(found)];
  for (const column of problem.predictors) {
    const [before, now] = [learned.get(column.name), given.get(column.name)];
    if (before === now) continue;
    const fresh = numbers.get(column.name);
    const isRescaled =
      before === '%'
        ? holdsFractions(fresh) && !holdsFractions(column)
        : now === '%' && holdsFractions(column);
    if (!(before && now) && !isRescaled) continue;
    const spell = (unit: string | undefined) => (unit ? quote(unit) : 'fractions of 1');
    throw new InputError(
      'wrong-unit',
      `${quote(column.name)} is in ${spell(now)} in the new rows, but the model learned it in ${spell(before)}. Convert the new rows.`,
    );
  }
}

export async function readNewRows(source: Source, task: Task, options: ReadOptions): Promise<NewRows> {
  const { grid, rows, all, matched } = await matchInAnyLayout(source, task, options);
  const { predictors } = task.problem;
  const inputs = matched.flatMap((input, index) => {
    if (!isNumberColumn(predictors[index])) return [];
    const type = input.declared?.type === 'date' ? 'date' : predictors[index].type;
    return [{ ...input, wanted: { type } }];
  });
  const typed = typeColumns(inputs, grid.format, {
    precedent: precedentFor(grid.format, task.dataset.format, options),
  });

  const numbers = new Map(typed.columns.filter(isNumberColumn).map((column) => [column.name, column]));

  checkUnits(task, typed.format, numbers);

  const withStrays = new Set(typed.notices.find(({ code }) => code === 'stray-words')?.columns);
  const places = new Map(all.map(({ position }, place) => [position, place]));
  const watched = inputs.filter(({ name }) => withStrays.has(name));
  const excused = new Set(options.missing);
  const noteOn = (row: number, cells: Row) =>
    watched
      .flatMap(({ name, position, wanted }) => {
        const cell = cells[places.get(position) ?? 0].trim();
        const isRead =
          !Number.isNaN(numbers.get(name)?.values[row]) ||
          isNoNumber(cell) ||
          isNoAnswer(cell) ||
          excused.has(cell);
        return isRead
          ? []
          : [
              `${quote(cell)} in ${quote(name)} is not a ${wanted.type === 'date' ? 'date' : 'number'} and counts as missing.`,
            ];
      })
      .join(' ');

  return {
    rows,
    predictors: predictors.map((column, index) =>
      isNumberColumn(column)
        ? { ...column, ...numbers.get(column.name), type: column.type }
        : inTrainingLevels(column, matched[index].cells),
    ),
    names: all.map(({ name, position }) => (grid.format.header === false ? name : grid.names[position])),
    async *spelledRows() {
      for await (const batch of grid.rows())
        yield batch.map((row) => all.map(({ position }) => row[position]));
    },
    noteOn: watched.length > 0 ? noteOn : null,
  };
}
