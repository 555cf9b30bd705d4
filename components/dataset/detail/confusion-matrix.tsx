import clsx from 'clsx';
import type { CSSProperties } from 'react';
import { formatCount } from '@/components/ui/format';
import { ScrollArea } from '@/components/ui/scroll-area';
import { sum } from '@/lib/core/statistics';
import { withKeys } from '../classes';

const ROOMY_UP_TO = 8;
/** The letters that the columns' heads share. */
const ROOM_FOR_NAMES = 48;
/** In pixels: what a sheet of A4 leaves for the counts, and the largest type for them. */
const PAPER_WIDTH = 460;
const LARGEST_TYPE = 10;
const DIGIT_WIDTH = 0.66;

interface ConfusionMatrixProps {
  /** Those to show, each with its place in `confusion`. */
  classes: { label: string; rows: number; index: number }[];
  confusion: number[][];
}

/** Pale enough at its darkest for the number on it to be read, in either theme. */
function shade(share: number, right: boolean): string {
  return `color-mix(in srgb, var(--color-${right ? 'accent' : 'bad'}) ${Math.round(10 + 30 * Math.sqrt(share))}%, var(--color-surface))`;
}

export function ConfusionMatrix({ classes, confusion }: ConfusionMatrixProps) {
  const shown = withKeys(classes, ROOM_FOR_NAMES);
  const roomy = shown.length <= ROOMY_UP_TO;
  const write = roomy ? formatCount : String;
  // Paper cannot scroll, so there the type shrinks until every column fits.
  const widths = shown.map(({ key, index }) =>
    Math.max(
      ...key.split(' ').map((word) => word.length + 0.5),
      ...shown.map((actual) => write(confusion[actual.index][index]).length),
    ),
  );
  const paperType = Math.min(LARGEST_TYPE, (PAPER_WIDTH - shown.length) / (DIGIT_WIDTH * sum(widths)));
  return (
    <ScrollArea label="Confusion matrix">
      <table
        className={clsx(
          'w-full border-separate text-center leading-tight tabular-nums print:border-spacing-px print:text-(length:--paper-type)',
          roomy ? 'border-spacing-0.5 text-sm' : 'border-spacing-px text-[0.6875rem]',
        )}
        style={{ '--paper-type': `${paperType.toFixed(1)}px` } as CSSProperties}
      >
        <thead>
          <tr>
            <td />
            <th scope="colgroup" colSpan={shown.length} className="text-muted text-xs font-medium">
              Predicted
            </th>
          </tr>
          <tr>
            <th scope="col" className="text-muted pr-2 text-left align-bottom text-xs font-medium">
              Actual
            </th>
            {shown.map(({ key, label }) => (
              <th
                key={key}
                scope="col"
                title={label}
                aria-label={label}
                style={{ width: `${(key === label ? 80 : 60) / shown.length}%` }}
                className={clsx('px-px align-bottom font-medium', roomy && 'pb-1 not-print:text-xs')}
              >
                {key}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map(({ key, label, rows, index: actual }) => (
            <tr key={key} className="break-inside-avoid">
              <th scope="row" className={clsx('pr-2 text-left font-medium', roomy && 'not-print:text-xs')}>
                {key === label ? (
                  label
                ) : (
                  <span className="flex min-w-36 items-baseline gap-1.5 print:min-w-44 print:text-[8px]">
                    <span className="w-[1em] shrink-0 font-semibold">{key}</span>{' '}
                    <span className="font-normal wrap-anywhere">{label}</span>
                  </span>
                )}
              </th>
              {shown.map(({ index: predicted }) => {
                const count = confusion[actual][predicted];
                return (
                  <td
                    key={predicted}
                    className={clsx(
                      roomy
                        ? 'h-12 rounded px-1 print:h-9'
                        : 'h-6 min-w-5 rounded-xs print:h-4 print:min-w-0',
                      actual === predicted && 'font-semibold',
                      count === 0 && 'bg-page text-muted',
                    )}
                    style={count > 0 ? { background: shade(count / rows, actual === predicted) } : undefined}
                  >
                    {count > 0 || roomy ? write(count) : <span className="sr-only print:hidden">0</span>}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}
