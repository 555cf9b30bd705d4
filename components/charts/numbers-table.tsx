import clsx from 'clsx';
import Link from 'next/link';
import { formatNumber, NO_VALUE } from '@/components/ui/format';
import { ScrollArea } from '@/components/ui/scroll-area';

type Cell = string | number | null;

/** The numbers behind a chart. The table rounds them; the CSV download does not. */
export interface Numbers {
  columns: readonly string[];
  /** The first cell heads its row. */
  rows: readonly (readonly Cell[])[];
  /** A page for each row, which its first cell links to. */
  links?: readonly (string | undefined)[];
  /** Decimal places of numbers that are not whole. Without it, three significant digits. */
  digits?: number;
}

export function NumbersTable({ caption, numbers }: { caption: string; numbers: Numbers }) {
  const { columns, rows, links, digits } = numbers;
  const numeric = columns.map((_, column) => rows.some((row) => typeof row[column] === 'number'));
  const whole = columns.map((_, column) => rows.every((row) => Number.isInteger(row[column] ?? 0)));
  const show = (cell: Cell, column: number) => {
    if (typeof cell !== 'number') return cell ?? NO_VALUE;
    return digits === undefined || whole[column] ? formatNumber(cell) : cell.toFixed(digits);
  };
  return (
    <ScrollArea label={caption} className="max-h-96">
      <table className="data-table">
        <caption className="sr-only">{caption}</caption>
        <thead className="bg-surface sticky top-0 z-2">
          <tr>
            {columns.map((name, column) => (
              <th key={column} scope="col" className={clsx(column > 0 && numeric[column] && 'text-right')}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([head, ...cells], row) => (
            <tr key={row}>
              <th scope="row">
                {links?.[row] ? (
                  <Link href={links[row]} prefetch={false} className="link">
                    {head}
                  </Link>
                ) : (
                  show(head, 0)
                )}
              </th>
              {cells.map((cell, index) => (
                <td key={index} className={clsx(numeric[index + 1] && 'text-right whitespace-nowrap')}>
                  {show(cell, index + 1)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}
