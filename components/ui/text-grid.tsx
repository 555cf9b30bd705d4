import clsx from 'clsx';
import { ScrollArea } from './scroll-area';
import { shorten } from '@/lib/core/wording';

const LONGEST_NAME = 36;

interface TextGridProps {
  label: string;
  header: string[];
  rows: string[][];
  columnClass?(index: number): string;
}

/** A few rows of a file. */
export function TextGrid({ label, header, rows, columnClass }: TextGridProps) {
  return (
    <ScrollArea label={label}>
      <table className="data-table text-[0.8125rem] normal-nums">
        <thead>
          <tr>
            {header.map((name, column) => (
              <th
                key={column}
                scope="col"
                title={name}
                className={clsx('whitespace-nowrap', columnClass?.(column))}
              >
                {shorten(name, LONGEST_NAME)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {header.map((_, column) => (
                <td key={column} className={clsx('max-w-56 truncate py-1.5', columnClass?.(column))}>
                  {row[column]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}
