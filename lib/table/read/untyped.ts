import type { Notice } from '@/lib/core/notice';
import { collect } from './collect';
import type { UntypedColumn } from './columns';
import { isBlank, type Grid, type Row } from './grid';
import { uniqueNames } from './names';

export interface UntypedTable {
  rows: number;
  /** `position` is the column's place in the grid's rows. */
  columns: (UntypedColumn & { position: number })[];
  head: Row[];
  notices: Notice[];
}

/** The grid's columns under their final names. Those with neither a name nor a cell are only margins. */
export async function readUntyped(
  grid: Grid,
  missing?: string[],
  spelledOut?: Set<number>,
): Promise<UntypedTable> {
  const { rows, columns, head } = await collect(grid, missing, spelledOut);
  const isEmpty = (position: number) =>
    columns[position].numberCells === 0 && columns[position].words.every(isBlank);
  const kept = [...columns.keys()].filter((position) => !isBlank(grid.names[position]) || !isEmpty(position));
  const { names, notices } = uniqueNames(kept.map((position) => grid.names[position]));
  return {
    rows,
    columns: kept.map((position, index) => ({
      name: names[index],
      cells: columns[position],
      declared: grid.declared?.[position],
      position,
    })),
    head: head.map((row) => kept.map((position) => row[position])),
    notices: [...grid.notices(), ...notices],
  };
}
