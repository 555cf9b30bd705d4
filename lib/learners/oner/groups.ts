import { isNumberColumn, type Column, type Frame } from '@/lib/table/types';
import { rankTraining } from '../splitting/training-ranks';
import type { Training } from '../types';

/**
 * The training rows grouped by one column's value, ascending, after a first group for the missing cells. A group is a
 * run of entries, each some rows of one class. Only the first group can be empty.
 */
export class Groups {
  count = 0;
  /** By group: where its entries end, and its value's rank or its level. */
  readonly ends: Int32Array;
  readonly codes: Int32Array;
  /** By entry. */
  readonly labels: Int32Array;
  readonly sizes: Int32Array;
  /** A number's value by rank; null for a nominal column. */
  distinct: Float64Array | null = null;
  private bins: Int32Array;

  constructor(private readonly training: Training<Frame>) {
    const room = training.labels.length + 2;
    this.ends = new Int32Array(room);
    this.codes = new Int32Array(room);
    this.labels = new Int32Array(room);
    this.sizes = new Int32Array(room);
    this.bins = new Int32Array(2 * room);
  }

  load(column: Column): this {
    const { rows } = this.training.input;
    if (isNumberColumn(column)) {
      const ranked = rankTraining(column.values, rows);
      this.distinct = ranked.distinct;
      this.group(ranked.ranks, ranked.rows, ranked.distinct.length + 1);
    } else {
      this.distinct = null;
      this.group(column.codes, rows, column.levels.length + 1);
    }
    return this;
  }

  private group(cells: Int32Array, rows: Int32Array, codeCount: number): void {
    const binned = codeCount * this.training.classCount <= rows.length;
    const length = binned ? codeCount * this.training.classCount : codeCount;
    if (this.bins.length < length) this.bins = new Int32Array(length);
    this.bins.fill(0, 0, length);
    this.count = binned ? this.bin(cells, rows, codeCount) : this.sort(cells, rows, codeCount);
  }

  /** For few values: an entry for each class of each. */
  private bin(cells: Int32Array, rows: Int32Array, codeCount: number): number {
    const { bins, ends, codes, labels, sizes } = this;
    const { labels: classes, classCount } = this.training;
    for (let i = 0; i < rows.length; i++) bins[(cells[rows[i]] + 1) * classCount + classes[i]]++;
    let count = 0;
    for (let code = 0, end = 0, bin = 0; code < codeCount; code++) {
      const start = end;
      for (let label = 0; label < classCount; label++, bin++) {
        labels[end] = label;
        sizes[end] = bins[bin];
        end += -bins[bin] >>> 31;
      }
      ends[count] = end;
      codes[count] = code - 1;
      count += ((start - end) | (code - 1)) >>> 31;
    }
    return count;
  }

  /** For many values: an entry for each row, by a counting sort. */
  private sort(cells: Int32Array, rows: Int32Array, codeCount: number): number {
    const { bins, ends, codes, labels } = this;
    const classes = this.training.labels;
    for (let i = 0; i < rows.length; i++) bins[cells[rows[i]] + 1]++;
    let count = 0;
    for (let code = 0, end = 0; code < codeCount; code++) {
      const size = bins[code];
      bins[code] = end;
      ends[count] = end += size;
      codes[count] = code - 1;
      count += (-size | (code - 1)) >>> 31;
    }
    for (let i = 0; i < rows.length; i++) labels[bins[cells[rows[i]] + 1]++] = classes[i];
    this.sizes.fill(1);
    return count;
  }
}
