// The predictors that a script sees: the analysis's own, followed by the parts of its dates.
import { memoByIdentity } from '@/lib/core/memo';
import { cyclesIn } from '@/lib/features/dates';
import { dateSteps, derive, derivedNames, type Derivation } from '@/lib/features/derivation';
import { uniqueNames } from '@/lib/read/names';
import { allRows } from '@/lib/table/rows';
import { isNumberColumn, type Column, type NumberColumn, type Problem } from '@/lib/table/types';

/** A column that orders the folds gives only its parts. */
const givesPartsOnly = (column: Column) => isNumberColumn(column) && column.cycles === 'alone';

/** Parts of a date follow from its own row, so they can be written once for all folds. What text says cannot. */
const stepsOf = memoByIdentity(({ predictors, rows }: Problem): Derivation => [
  ...predictors.flatMap((column, source) =>
    givesPartsOnly(column) ? [] : { kind: 'same' as const, source },
  ),
  ...dateSteps({ columns: predictors, rows: allRows(rows) }),
]);

/** Of the problem's own rows, or of `count` new rows with the same `predictors`. */
export function scriptColumns(
  problem: Problem,
  predictors = problem.predictors,
  count = problem.rows,
): Column[] {
  const steps = stepsOf(problem);
  const own = problem.predictors.map(({ name }) => name);
  const { names } = uniqueNames(derivedNames(steps, own, problem.classes));
  const { columns } = derive(steps, { columns: predictors, rows: allRows(count) });
  return columns.map((column, index) => ({ ...column, name: names[index] }));
}

/** Whether each of those columns is a part of a date that some training rows do not yet give. */
export function tooEarlyIn(problem: Problem, rows: Int32Array): boolean[] {
  return stepsOf(problem).map(
    (step) =>
      step.kind === 'cycle' &&
      !cyclesIn(problem.predictors[step.source] as NumberColumn, rows).includes(step.cycle),
  );
}
