import { isNumberColumn, type Column } from '@/lib/table/types';

/** Between its inverse and this, sums and squares neither overflow nor vanish. */
const SAFE = 2 ** 200;

/** The column in a unit that keeps its numbers safe. No measure depends on the unit, and a power of two loses no digits. */
export function inSafeUnit(column: Column): Column {
  if (!isNumberColumn(column)) return column;
  const { values } = column;
  let largest = 0;
  for (let row = 0; row < values.length; row++)
    if (Math.abs(values[row]) > largest) largest = Math.abs(values[row]);
  if (largest === 0 || (largest < SAFE && largest > 1 / SAFE)) return column;
  // In two steps, since the whole factor may itself be out of range.
  const half = 2 ** -Math.round(Math.log2(largest) / 2);
  return { ...column, values: values.map((value) => value * half * half) };
}
