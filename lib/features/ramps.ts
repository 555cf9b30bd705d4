// Piecewise-linear encoding (Gorishniy, Rubachev and Babenko, 2022): sums of ramps can follow any curve.
import { rankColumn } from '@/lib/table/ranks';
import type { Matrix } from '@/lib/table/types';

/** Ramp `i` rises from -0.5 to 0.5 as the number in `columns[i]` goes from `lows[i]` to `highs[i]`. */
export interface Ramps {
  readonly columns: Int32Array;
  readonly lows: Float64Array;
  readonly highs: Float64Array;
}

/** Whether a column has more than two values. */
function isGraded(values: Float64Array): boolean {
  let other = values[0];
  for (let row = 1; row < values.length; row++) {
    if (values[row] === values[0] || values[row] === other) continue;
    if (other !== values[0]) return true;
    other = values[row];
  }
  return false;
}

/** Ramps between the quantiles of each column that has more than two values: up to `each`, and `all` together. */
export function fitRamps(input: Matrix, each: number, all: number): Ramps {
  const graded = [...input.columns.keys()].filter((j) => isGraded(input.columns[j]));
  const most = Math.min(each, Math.floor(all / graded.length));
  const [columns, lows, highs]: number[][] = [[], [], []];
  for (const j of most > 1 ? graded : []) {
    const values = input.columns[j];
    const { order, distinct } = rankColumn(values);
    const quantiles = Array.from(
      { length: most + 1 },
      (_, i) => values[order[Math.round((i * (input.rows - 1)) / most)]],
    );
    const knots = distinct.length <= most + 1 ? distinct : [...new Set(quantiles)];
    for (let i = 1; knots.length > 2 && i < knots.length; i++) {
      columns.push(j);
      lows.push(knots[i - 1]);
      highs.push(knots[i]);
    }
  }
  return {
    columns: Int32Array.from(columns),
    lows: Float64Array.from(lows),
    highs: Float64Array.from(highs),
  };
}

export function rampColumns({ columns, lows, highs }: Ramps, input: Matrix): Float64Array[] {
  const { rows } = input;
  const cells = new Float64Array(rows * columns.length);
  return Array.from(columns, (column, ramp) => {
    const [values, into] = [input.columns[column], cells.subarray(ramp * rows, (ramp + 1) * rows)];
    const [low, span] = [lows[ramp], highs[ramp] - lows[ramp]];
    for (let row = 0; row < rows; row++)
      into[row] = Math.max(0, Math.min(1, (values[row] - low) / span)) - 0.5;
    return into;
  });
}
