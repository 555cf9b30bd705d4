import { rankColumn, sortRows } from '@/lib/table/ranks';
import { gatherFloats } from '@/lib/table/rows';

/** Whether sorting these rows alone, in every fold, is cheaper than sorting the whole column once. */
export function isSmallShare(rows: Int32Array, values: Float64Array): boolean {
  return 8 * rows.length < values.length;
}

/**
 * Gives a function that lists the places in `rows` with a known value, by ascending value. It filters the whole
 * column's order, which all folds share. Each list is valid until the next call.
 */
export function createOrdering(rows: Int32Array): (values: Float64Array) => Int32Array {
  const sorted = new Int32Array(rows.length + 1);
  let placeOf = new Int32Array(0);
  return (values) => {
    if (isSmallShare(rows, values)) return sortRows(gatherFloats(values, rows));
    if (placeOf.length === 0) {
      placeOf = new Int32Array(values.length).fill(-1);
      for (let place = 0; place < rows.length; place++) placeOf[rows[place]] = place;
    }
    return sorted.subarray(0, keepPlaces(rankColumn(values).order, placeOf, sorted));
  };
}

function keepPlaces(order: Int32Array, placeOf: Int32Array, kept: Int32Array): number {
  let count = 0;
  for (let i = 0; i < order.length; i++) {
    const place = placeOf[order[i]];
    kept[count] = place;
    count += ~place >>> 31;
  }
  return count;
}
