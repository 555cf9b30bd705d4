'use client';

import clsx from 'clsx';
import { Card } from '@/components/ui/card';
import { formatCount, formatPercent } from '@/components/ui/format';
import { ScrollArea } from '@/components/ui/scroll-area';
import { useShowMore } from '@/components/ui/show-more';
import { SortableTable, type TableColumn } from '@/components/ui/sortable-table';
import type { Diagnostics } from '@/lib/evaluation/types';

type ClassRow = Diagnostics['perClass'][number];

const SIDE_BY_SIDE_UP_TO = 6;
const LARGEST_MATRIX = 40;
const CLASSES_LISTED = 10;

const COLUMNS: TableColumn<ClassRow>[] = [
  {
    id: 'label',
    header: 'Class',
    sortBy: (row) => row.label,
    cell: (row) => row.label,
    className: 'wrap-anywhere',
  },
  {
    id: 'rows',
    header: 'Rows',
    numeric: true,
    sortBy: (row) => row.rows,
    cell: (row) => formatCount(row.rows),
  },
  {
    id: 'precision',
    header: 'Precision',
    numeric: true,
    sortBy: (row) => row.precision,
    cell: (row) => formatPercent(row.precision),
  },
  {
    id: 'recall',
    header: 'Recall',
    numeric: true,
    sortBy: (row) => row.recall,
    cell: (row) => formatPercent(row.recall),
  },
];

export function ClassErrors({ diagnostics }: { diagnostics: Diagnostics }) {
  const { classes, perClass } = diagnostics;
  const more = useShowMore(classes.length, CLASSES_LISTED);
  return (
    <div
      className={clsx(
        'grid gap-6',
        classes.length <= SIDE_BY_SIDE_UP_TO && 'lg:grid-cols-2 print:grid-cols-2',
      )}
    >
      <Card
        title="Confusion matrix"
        className="break-inside-avoid"
        description={`Held-out rows, by what they are and what was predicted.${
          classes.length > LARGEST_MATRIX
            ? ` These are the ${LARGEST_MATRIX} largest of ${classes.length} classes.`
            : ''
        }`}
      >
        <ConfusionMatrix diagnostics={diagnostics} />
      </Card>
      <Card
        flush
        title="Each class"
        description="Precision is how often a prediction of the class is right. Recall is how much of the class is found."
      >
        <SortableTable
          caption="Precision and recall of each class"
          columns={COLUMNS}
          rows={perClass}
          rowKey={(row) => row.label}
          initialSort={
            classes.length > CLASSES_LISTED
              ? { id: 'recall', descending: false }
              : { id: 'label', descending: false }
          }
          limit={more.count}
        />
        {more.button && <div className="px-3 pb-2">{more.button}</div>}
      </Card>
    </div>
  );
}

/** Pale enough at its darkest for the number on it to be read, in either theme. */
function shade(share: number, right: boolean): string {
  return `color-mix(in srgb, var(--color-${right ? 'accent' : 'bad'}) ${Math.round(10 + 30 * Math.sqrt(share))}%, var(--color-surface))`;
}

function ConfusionMatrix({ diagnostics: { classes, confusion, perClass } }: { diagnostics: Diagnostics }) {
  const shown = [...classes.keys()]
    .sort((a, b) => perClass[b].rows - perClass[a].rows)
    .slice(0, LARGEST_MATRIX)
    .sort((a, b) => classes[a].localeCompare(classes[b], 'en', { numeric: true }));
  const roomy = shown.length <= SIDE_BY_SIDE_UP_TO;
  const upright = !roomy && shown.some((index) => classes[index].length > 3);
  return (
    <ScrollArea label="Confusion matrix">
      <table
        className={clsx(
          'w-full border-separate border-spacing-0.5 text-center tabular-nums',
          roomy ? 'text-sm' : 'text-xs',
        )}
      >
        <thead className="text-muted text-xs">
          <tr>
            <td />
            <th scope="colgroup" colSpan={shown.length} className="font-medium">
              Predicted
            </th>
          </tr>
          <tr>
            <th scope="col" className="w-px pr-2 text-right align-bottom font-medium">
              Actual
            </th>
            {shown.map((index) => (
              <th
                key={index}
                scope="col"
                title={classes[index]}
                style={{ width: `${100 / shown.length}%` }}
                className="text-ink align-bottom font-medium"
              >
                <span
                  className={clsx(
                    'mx-auto block truncate',
                    upright ? 'max-h-28 rotate-180 [writing-mode:vertical-rl]' : 'max-w-24',
                  )}
                >
                  {classes[index]}
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((actual) => (
            <tr key={actual}>
              <th scope="row" title={classes[actual]} className="pr-2 text-right text-xs font-medium">
                <span className="ml-auto block max-w-32 truncate">{classes[actual]}</span>
              </th>
              {shown.map((predicted) => {
                const count = confusion[actual][predicted];
                return (
                  <td
                    key={predicted}
                    className={clsx(
                      'rounded px-0.5',
                      roomy ? 'h-12' : 'h-6 min-w-6',
                      actual === predicted && 'font-semibold',
                      count === 0 && 'bg-page text-muted',
                    )}
                    style={
                      count > 0
                        ? { background: shade(count / perClass[actual].rows, actual === predicted) }
                        : undefined
                    }
                  >
                    <span className={count === 0 && !roomy ? 'sr-only' : undefined}>
                      {formatCount(count)}
                    </span>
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
