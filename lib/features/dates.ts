// What a date says beyond its place in time. Dates are read as they are stored: no time zone is applied.
import { memoByIdentity } from '@/lib/core/memo';
import type { Column, NumberColumn } from '@/lib/table/types';

const DAY_MILLISECONDS = 86_400_000;
const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);

const CYCLES = {
  hour: { days: 1, levels: null, of: (moment: Date) => moment.getUTCHours() },
  weekday: { days: 7, levels: WEEKDAYS, of: (moment: Date) => (moment.getUTCDay() + 6) % 7 },
  month: { days: 366, levels: MONTHS, of: (moment: Date) => moment.getUTCMonth() },
};

export type Cycle = keyof typeof CYCLES;

function computeCycle({ name, values }: NumberColumn, cycle: Cycle): Column {
  const { levels, of } = CYCLES[cycle];
  const moment = new Date(0);
  let missing = 0;
  const parts = values.map((days) => {
    if (Number.isNaN(moment.setTime(Math.round(days * DAY_MILLISECONDS)))) missing++;
    return of(moment);
  });
  if (!levels) return { name, type: 'numeric', values: parts, missing };
  const codes = new Int32Array(parts.map((part) => (Number.isNaN(part) ? -1 : part)));
  return { name, type: 'nominal', codes, levels, missing };
}

const knownCycles = memoByIdentity<NumberColumn, Partial<Record<Cycle, Column>>>(() => ({}));

export function cycleOf(column: NumberColumn, cycle: Cycle): Column {
  return (knownCycles(column)[cycle] ??= computeCycle(column, cycle));
}

export const daysBetween = memoByIdentity((from: NumberColumn) =>
  memoByIdentity((to: NumberColumn): NumberColumn => {
    // Rounding keeps equal gaps equal.
    const values = to.values.map(
      (days, row) => Math.round((days - from.values[row]) * DAY_MILLISECONDS) / DAY_MILLISECONDS,
    );
    const missing = values.reduce((count, gap) => count + Number(Number.isNaN(gap)), 0);
    return { name: to.name, type: 'numeric', values, missing };
  }),
);

/** The greatest value or code of some rows, less the least; not positive unless they vary. */
export function spanOf(column: Column, rows: Int32Array): number {
  const [cells, floor] = 'values' in column ? [column.values, -Infinity] : [column.codes, 0];
  let [low, high] = [Infinity, -Infinity];
  for (let i = 0; i < rows.length; i++) {
    const cell = cells[rows[i]];
    if (cell < low && cell >= floor) low = cell;
    if (cell > high) high = cell;
  }
  return high - low;
}

/**
 * The cycles that vary in some rows. Those of a column that orders the folds must also have come round again: until
 * then they only say how late a row is, which is what that column must not tell.
 */
export function cyclesIn(column: NumberColumn, rows: Int32Array): Cycle[] {
  const days = column.cycles === 'alone' ? spanOf(column, rows) : Infinity;
  return (Object.keys(CYCLES) as Cycle[]).filter(
    (cycle) => days >= CYCLES[cycle].days && spanOf(cycleOf(column, cycle), rows) > 0,
  );
}
