import { isNumberColumn, type CategoryColumn, type Column, type Frame } from '@/lib/table/types';
import { createOrdering } from '../splitting/training-order';
import type { Training } from '../types';

/** A bucket of numbers stays open until one class has this many rows in it (Holte, 1993). */
const SMALLEST_BUCKET = 6;

/** The training rows, cut into runs by one column. */
export interface Buckets {
  /** Places in the training frame: those with a known cell in order, then the missing. */
  readonly order: Int32Array;
  /** Where each bucket of known cells ends in `order`. */
  readonly ends: number[];
  /** The rows that are in their bucket's largest class. */
  readonly correct: number;
}

/** Cuts columns into buckets. A result's `order` is valid until the next cut. */
export class BucketCutter {
  private readonly rows: Int32Array;
  private readonly labels: Int32Array;
  private readonly order: Int32Array;
  private readonly orderOf;
  /** All zeros between calls. */
  private readonly counts: Int32Array;
  private readonly bucketCounts: Int32Array;
  /** The rows of the class that `largestClass` last gave. */
  private largestCount = 0;

  constructor({ input, labels, classCount }: Training<Frame>) {
    this.rows = input.rows;
    this.labels = labels;
    this.order = new Int32Array(labels.length);
    this.orderOf = createOrdering(input.rows);
    this.counts = new Int32Array(classCount);
    this.bucketCounts = new Int32Array(classCount);
  }

  cut(column: Column): Buckets {
    const { order, ends, correct } = isNumberColumn(column)
      ? this.cutNumbers(column.values)
      : this.cutLevels(column);
    this.largestClass(ends.at(-1) ?? 0, order.length);
    return { order, ends, correct: correct + this.largestCount };
  }

  private largestClass(start: number, end: number): number {
    const { order, labels, counts } = this;
    let largest = 0;
    let most = 0;
    for (let i = start; i < end; i++) counts[labels[order[i]]]++;
    // Visits the classes or the rows, whichever are fewer.
    const byClass = counts.length < end - start;
    for (let i = 0; i < (byClass ? counts.length : end - start); i++) {
      const label = byClass ? i : labels[order[start + i]];
      if (counts[label] > most || (counts[label] === most && label < largest)) {
        largest = label;
        most = counts[label];
      }
      counts[label] = 0;
    }
    this.largestCount = most;
    return largest;
  }

  private cutLevels({ codes, levels }: CategoryColumn): Buckets {
    const { rows, order } = this;
    const next = new Int32Array(levels.length + 1);
    for (let i = 0; i < rows.length; i++) next[codes[rows[i]] + 1]++;
    const ends: number[] = [];
    let start = 0;
    for (let slot = 1; slot <= levels.length; slot++) {
      const count = next[slot];
      next[slot] = start;
      start += count;
      if (count > 0) ends.push(start);
    }
    next[0] = start;
    for (let i = 0; i < rows.length; i++) order[next[codes[rows[i]] + 1]++] = i;
    let correct = 0;
    for (let bucket = 0; bucket < ends.length; bucket++) {
      this.largestClass(bucket === 0 ? 0 : ends[bucket - 1], ends[bucket]);
      correct += this.largestCount;
    }
    return { order, ends, correct };
  }

  /** A full bucket closes before the first value that favours another class. Neighbours that agree are joined. */
  private cutNumbers(values: Float64Array): Buckets {
    const { rows, order, labels, bucketCounts } = this;
    const sorted = this.orderOf(values);
    const known = sorted.length;
    order.set(sorted);
    for (let i = 0, next = known; next < rows.length; i++)
      if (Number.isNaN(values[rows[i]])) order[next++] = i;
    const ends: number[] = [];
    let correct = 0;
    for (let start = 0, end = 0, previous = -1; start < known;) {
      let largest = 0;
      let most = 0;
      while (start < known) {
        if (end === start) {
          const value = values[rows[order[end++]]];
          while (end < known && values[rows[order[end]]] === value) end++;
        }
        if (most >= SMALLEST_BUCKET) {
          const favoured = end - start === 1 ? labels[order[start]] : this.largestClass(start, end);
          if (favoured !== largest) break;
        }
        for (; start < end; start++) {
          const label = labels[order[start]];
          const count = ++bucketCounts[label];
          if (count > most || (count === most && label < largest)) {
            largest = label;
            most = count;
          }
        }
      }
      for (let label = 0; label < bucketCounts.length; label++) bucketCounts[label] = 0;
      correct += most;
      if (largest === previous) ends.pop();
      ends.push(start);
      previous = largest;
    }
    return { order, ends, correct };
  }
}
