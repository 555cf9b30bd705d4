'use client';

import clsx from 'clsx';
import { Card } from '@/components/ui/card';
import { formatCount, formatPercent, NO_VALUE } from '@/components/ui/format';
import { useShowMore } from '@/components/ui/show-more';
import { SortableTable, type TableColumn } from '@/components/ui/sortable-table';
import { argMax } from '@/lib/core/statistics';
import type { Diagnostics } from '@/lib/evaluation/types';
import type { DescribedReport } from '../candidates';
import { classesInOrder, largestOf } from '../classes';
import { ConfusionMatrix } from './confusion-matrix';

type ClassRow = Diagnostics['perClass'][number] & { index: number };

const SIDE_BY_SIDE_UP_TO = 3;
const LARGEST_MATRIX = 40;
const CLASSES_LISTED = 12;

function columnsFor({ classes, confusion }: Diagnostics, ordered: ClassRow[]): TableColumn<ClassRow>[] {
  const figure = (id: 'rows' | 'precision' | 'recall', header: string, cell: (row: ClassRow) => string) => {
    return { id, header, cell, numeric: true, sortBy: (row: ClassRow) => row[id] };
  };
  const commonestMistake = ({ index }: ClassRow) => {
    const wrong = confusion[index].with(index, 0);
    const other = argMax(wrong);
    return wrong[other] > 0 ? `${classes[other]} (${formatCount(wrong[other])})` : NO_VALUE;
  };
  const className = 'min-w-28 wrap-anywhere print:text-xs';
  return [
    {
      id: 'label',
      header: 'Class',
      sortBy: (row) => ordered.indexOf(row),
      cell: (row) => row.label,
      className,
    },
    figure('rows', 'Rows', (row) => formatCount(row.rows)),
    figure('precision', 'Precision', (row) => formatPercent(row.precision)),
    figure('recall', 'Recall', (row) => formatPercent(row.recall)),
    ...(classes.length > SIDE_BY_SIDE_UP_TO
      ? [
          {
            id: 'mistake',
            header: 'Most often taken for',
            cell: commonestMistake,
            className: `${className} pl-6`,
          },
        ]
      : []),
  ];
}

interface ClassErrorsProps {
  report: DescribedReport;
  diagnostics: Diagnostics;
  /** Nothing waits behind a button. */
  complete?: boolean;
}

export function ClassErrors({ report, diagnostics, complete }: ClassErrorsProps) {
  const classes = classesInOrder(
    report,
    diagnostics.perClass.map((row, index) => ({ ...row, index })),
  );
  const more = useShowMore(classes.length, complete ? Infinity : CLASSES_LISTED);
  const onlyLargest =
    classes.length > LARGEST_MATRIX
      ? ` These are the ${LARGEST_MATRIX} largest of ${classes.length} classes.`
      : '';
  const sideBySide = !complete && classes.length <= SIDE_BY_SIDE_UP_TO;
  return (
    <div className={clsx(sideBySide ? 'grid gap-6 lg:grid-cols-2' : 'space-y-6')}>
      <Card
        title="Confusion matrix"
        className="break-inside-avoid"
        description={`Held-out rows, by what they are and what was predicted.${onlyLargest}`}
      >
        <ConfusionMatrix classes={largestOf(classes, LARGEST_MATRIX)} confusion={diagnostics.confusion} />
      </Card>
      <Card
        flush
        className={clsx(classes.length <= CLASSES_LISTED && 'break-inside-avoid')}
        title="Each class"
        description="Precision is how often a prediction of the class is right. Recall is how much of the class is found."
      >
        <SortableTable
          caption="Precision and recall of each class"
          columns={columnsFor(diagnostics, classes)}
          rows={classes}
          rowKey={(row) => row.label}
          limit={more.count}
        />
        {more.button && <div className="px-3 pb-2">{more.button}</div>}
      </Card>
    </div>
  );
}
