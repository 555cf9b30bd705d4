import { holdingOf, type ColumnReading, type Reading } from '@/lib/read/new-rows';
import type { Task } from '@/lib/roles/types';
import { isNumberColumn, type Column, type Format, type ReadOptions } from '@/lib/table/types';
import { profileOf, type Profile } from './profile';

export interface IntakeColumn extends ColumnReading {
  /** Absent from an optional column, which is not checked. */
  profile?: Profile;
}

/** All that a model needs to read and check new rows. It is saved in model files, so it is plain JSON. */
export interface Intake extends Reading {
  columns: IntakeColumn[];
  /** The training rows, which the profiles count. */
  rows: number;
}

function readingOf(column: Column, units: Format['units']): ColumnReading {
  const { name, type } = column;
  if (!isNumberColumn(column))
    return type === 'text' ? { name, type } : { name, type, levels: [...column.levels] };
  return { name, type, unit: units?.find((entry) => entry.column === name)?.unit, holds: holdingOf(column) };
}

/** For the task's predictors, followed by `optional` columns, which new rows may lack. */
export function intakeOf(
  { problem, dataset }: Task,
  options: ReadOptions,
  optional: readonly Column[] = [],
): Intake {
  const { units } = dataset.format;
  const cuts = dataset.classes.slice(1).flatMap(({ least }) => least ?? []);
  const { missing, notMissing, asIs, encoding, skipRows, sheet, decimal } = options;
  const format = { ...dataset.format, units: undefined, sheets: undefined, encodingExample: undefined };
  const intake: Intake = {
    columns: [
      ...problem.predictors.map((column) => ({ ...readingOf(column, units), profile: profileOf(column) })),
      ...optional.map((column) => ({ ...readingOf(column, units), optional: true as const })),
    ],
    target: dataset.target,
    classes: [...problem.classes],
    cuts: cuts.length > 0 ? cuts : undefined,
    rows: problem.rows,
    header: dataset.columns.map(({ name }) => name),
    format,
    options: { missing, notMissing, asIs, encoding, skipRows, sheet, decimal },
  };
  // Without its undefined fields, it is the same before and after it is saved.
  return JSON.parse(JSON.stringify(intake));
}
