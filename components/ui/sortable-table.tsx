'use client';

import clsx from 'clsx';
import { ArrowDown, ArrowUp, ChevronsUpDown } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ScrollArea } from './scroll-area';

export interface TableColumn<Row> {
  id: string;
  header: string;
  cell(row: Row): ReactNode;
  /** Makes the column sortable. Rows with null go last in either direction. */
  sortBy?(row: Row): number | string | null;
  /** Aligned right, and sorted largest first at the first click. */
  numeric?: boolean;
  /** For ranks and times, where the smallest should lead. */
  ascendingFirst?: boolean;
  className?: string;
}

export interface Sort {
  id: string;
  descending: boolean;
}

interface SortableTableProps<Row> {
  /** Names the table for screen readers. */
  caption: string;
  /** The first column heads its row. */
  columns: readonly TableColumn<Row>[];
  rows: readonly Row[];
  rowKey(row: Row): string;
  initialSort?: Sort;
  /** With `onSort`, for a caller that keeps the order itself, as in the address. */
  sort?: Sort;
  onSort?(sort: Sort): void;
  /** Only the first rows, after sorting. */
  limit?: number;
  rowClassName?(row: Row): string | undefined;
  /** Rows that stay at the bottom. */
  footer?: ReactNode;
}

const collator = new Intl.Collator('en', { numeric: true });

function sortRows<Row>(rows: readonly Row[], columns: readonly TableColumn<Row>[], sort?: Sort) {
  const sortBy = columns.find((column) => column.id === sort?.id)?.sortBy;
  if (!sort || !sortBy) return rows;
  return rows.toSorted((first, second) => {
    const [a, b] = [sortBy(first), sortBy(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const order = typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(`${a}`, `${b}`);
    return sort.descending ? -order : order;
  });
}

export function SortableTable<Row>(props: SortableTableProps<Row>) {
  const { caption, columns, rows, rowKey, limit, rowClassName, footer } = props;
  const [ownSort, setOwnSort] = useState(props.initialSort);
  const sort = props.sort ?? ownSort;
  const onSort = props.onSort ?? setOwnSort;
  return (
    <ScrollArea label={caption}>
      <table className="data-table">
        <caption className="sr-only">{caption}</caption>
        <thead>
          <tr>
            {columns.map((column) => (
              <HeaderCell key={column.id} column={column} sort={sort} onSort={onSort} />
            ))}
          </tr>
        </thead>
        <tbody>
          {sortRows(rows, columns, sort)
            .slice(0, limit)
            .map((row) => (
              <tr key={rowKey(row)} className={rowClassName?.(row)}>
                {columns.map((column, index) => {
                  const Cell = index === 0 ? 'th' : 'td';
                  return (
                    <Cell
                      key={column.id}
                      scope={index === 0 ? 'row' : undefined}
                      className={clsx(column.numeric && 'text-right whitespace-nowrap', column.className)}
                    >
                      {column.cell(row)}
                    </Cell>
                  );
                })}
              </tr>
            ))}
        </tbody>
        {footer && <tfoot>{footer}</tfoot>}
      </table>
    </ScrollArea>
  );
}

function HeaderCell<Row>({
  column,
  sort,
  onSort,
}: {
  column: TableColumn<Row>;
  sort?: Sort;
  onSort(sort: Sort): void;
}) {
  const active = sort?.id === column.id ? sort : null;
  const Arrow = !active ? ChevronsUpDown : active.descending ? ArrowDown : ArrowUp;
  const descending = active ? !active.descending : Boolean(column.numeric && !column.ascendingFirst);
  return (
    <th
      scope="col"
      aria-sort={active ? (active.descending ? 'descending' : 'ascending') : undefined}
      className={clsx(column.numeric && 'text-right', column.className)}
    >
      {column.sortBy ? (
        // In a head that is repeated on a sheet, Chromium prints a button's text only if the button has no box.
        <button
          type="button"
          className={clsx(
            'hover:text-ink inline-flex min-h-6 items-center gap-1 print:contents',
            column.numeric && 'flex-row-reverse text-right',
            active && 'text-ink',
          )}
          onClick={() => onSort({ id: column.id, descending })}
        >
          {column.header}
          <Arrow className={clsx('size-3 shrink-0 print:hidden', !active && 'opacity-50')} />
        </button>
      ) : (
        column.header
      )}
    </th>
  );
}
