// One against one: a machine for each pair of classes, and their votes.
import { argMax } from '@/lib/core/statistics';
import type { Matrix } from '@/lib/table/types';

/** Rows whose classes are numbered from 0 and all occur. */
export interface Examples {
  readonly input: Matrix;
  readonly labels: Int32Array;
  readonly classes: number;
}

/** The margin of a class without training rows is minus this, and that of a class without rivals is this. */
const UNCONTESTED = 1e12;

export class Tally {
  private readonly votes: Int32Array;
  /** A class's margin against the rest is that of its closest contest: positive only if it wins them all. */
  readonly margins: Float64Array;

  constructor(
    private readonly rows: number,
    private readonly present: readonly number[],
    private readonly classCount: number,
  ) {
    this.votes = new Int32Array(rows * classCount).fill(-1);
    this.margins = new Float64Array(rows * classCount).fill(-UNCONTESTED);
    for (let start = 0; start < this.votes.length; start += classCount) {
      for (const label of present) {
        this.votes[start + label] = 0;
        this.margins[start + label] = UNCONTESTED;
      }
    }
  }

  /** A positive margin favours `first`, which is the earlier class. */
  add(row: number, first: number, second: number, margin: number): void {
    const { votes, margins } = this;
    const a = row * this.classCount + this.present[first];
    const b = row * this.classCount + this.present[second];
    votes[margin >= 0 ? a : b]++;
    if (margin < margins[a]) margins[a] = margin;
    if (-margin < margins[b]) margins[b] = -margin;
  }

  winners(): Int32Array {
    const labels = new Int32Array(this.rows);
    for (let row = 0; row < this.rows; row++)
      labels[row] = argMax(this.votes, row * this.classCount, this.classCount);
    return labels;
  }
}

export function forEachPair(classes: number, visit: (first: number, second: number) => void): void {
  for (let first = 0; first < classes; first++) {
    for (let second = first + 1; second < classes; second++) visit(first, second);
  }
}
