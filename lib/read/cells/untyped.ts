import type { Notice } from '@/lib/core/notice';
import { collect } from './collect';
import type { UntypedColumn } from './columns';
import { isBlank, type Grid, type Row } from '../grid';
import { uniqueNames } from '../names';

/** `position` is the column's place in the grid's rows. */
export type PlacedColumn = UntypedColumn & { position: number };

export interface UntypedTable {
  rows: number;
  columns: PlacedColumn[];
  head: Row[];
  notices: Notice[];
}

export interface UntypedOptions {
  missing?: string[];
  /** The positions of the columns that must keep the spelling of every cell. */
  spelledOut?: Set<number>;
  /** Keep the columns that have neither a name nor a cell, which are otherwise taken for margins. */
  keepMargins?: boolean;
}

export function isEmptyColumn({ cells }: Pick<UntypedColumn, 'cells'>): boolean {
  return cells.numberCells === 0 && cells.words.every(isBlank);
}

/** The grid's columns under their final names. */
export async function readUntyped(grid: Grid, options: UntypedOptions): Promise<UntypedTable> {
  const { rows, columns, head } = await collect(grid, options.missing, options.spelledOut);
  const isMargin = (position: number) =>
    isBlank(grid.names[position]) && isEmptyColumn({ cells: columns[position] });
  const kept = [...columns.keys()].filter((position) => options.keepMargins || !isMargin(position));
  const { names, notices } = uniqueNames(kept.map((position) => grid.names[position]));
  return {
    rows,
    columns: kept.map((position, index) => ({
      name: names[index],
      cells: columns[position],
      declared: grid.declared?.[position],
      isStored: grid.isStoredNumber?.bind(grid, position),
      position,
    })),
    head: head.map((row) => kept.map((position) => row[position])),
    notices: [...grid.notices(), ...notices],
  };
}
