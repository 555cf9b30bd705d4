import { cyclesIn } from '@/lib/features/dates';
import { allRows } from '@/lib/table/rows';
import type { Column } from '@/lib/table/types';

/**
 * The predictors, with each date marked to give its cycles. The column that orders the folds is no predictor, since
 * later rows lie outside its range, but their hours and weekdays do not: it joins them for its cycles alone.
 */
export function withCycles(predictors: readonly Column[], time: Column | undefined): Column[] {
  const marked = predictors.map((column): Column =>
    column.type === 'date' ? { ...column, cycles: 'beside' } : column,
  );
  if (time?.type !== 'date' || predictors.some(({ name }) => name === time.name)) return marked;
  const clock = { ...time, cycles: 'alone' } as const;
  const helps =
    predictors.some(({ type }) => type === 'date') ||
    cyclesIn(clock, allRows(clock.values.length)).length > 0;
  return helps ? [...marked, clock] : marked;
}
