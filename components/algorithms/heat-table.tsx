import type { ReactNode } from 'react';
import { AlgorithmName } from '@/components/ui/catalog';
import { ScrollArea } from '@/components/ui/scroll-area';

export interface HeatCell {
  text: string;
  /** From -1, the worst, to 1, the best. */
  heat: number;
  title: string;
}

interface HeatTableProps {
  caption: string;
  corner: string;
  headers: readonly ReactNode[];
  /** For many short numbers: the headers stand upright. */
  narrow?: boolean;
  rows: readonly { algorithm: string; cells: readonly (HeatCell | null)[] }[];
}

/** The strongest tint that leaves the text readable, in percent. */
const STRONGEST = 42;

function tint(heat: number): string {
  const colour = heat > 0 ? 'var(--color-accent)' : 'var(--color-warn)';
  return `color-mix(in srgb, ${colour} ${Math.round(STRONGEST * Math.min(1, Math.abs(heat)))}%, var(--color-surface))`;
}

export function HeatTable({ caption, corner, headers, narrow, rows }: HeatTableProps) {
  return (
    <ScrollArea label={caption}>
      <table
        className="w-full table-fixed border-separate border-spacing-0.5 text-center text-xs tabular-nums sm:text-[0.8125rem]"
        style={{ minWidth: `${14 + (narrow ? 2.25 : 4.5) * headers.length}rem` }}
      >
        <caption className="sr-only">{caption}</caption>
        <thead className="text-muted align-bottom text-xs leading-tight">
          <tr>
            <th scope="col" className="bg-surface sticky left-0 w-36 pb-1 sm:w-56 text-left font-medium">
              {corner}
            </th>
            {headers.map((header, column) => (
              <th key={column} scope="col" className="pb-1 font-medium">
                {narrow ? (
                  <span className="inline-block rotate-180 whitespace-nowrap [writing-mode:vertical-rl]">
                    {header}
                  </span>
                ) : (
                  header
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ algorithm, cells }) => (
            <tr key={algorithm}>
              <th
                scope="row"
                className="bg-surface sticky left-0 text-left font-medium wrap-anywhere *:whitespace-normal"
              >
                <AlgorithmName id={algorithm} />
              </th>
              {cells.map((cell, column) => (
                <td
                  key={column}
                  title={cell?.title}
                  className="rounded py-1"
                  style={{ background: tint(cell?.heat ?? 0) }}
                >
                  {cell?.text}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}
