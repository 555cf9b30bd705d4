import type { Groups } from './groups';

/** A bucket of numbers stays open until one class has this many rows in it (Holte, 1993). */
export const SMALLEST_BUCKET = 6;

/** Joins groups into buckets, each of which predicts its largest class. */
export class Buckets {
  count = 0;
  /** The group after each bucket's last. The first bucket is the missing cells. */
  readonly ends: Int32Array;
  /** By class. Both are all zeros between uses. */
  private readonly inGroup: Int32Array;
  private readonly inBucket: Int32Array;

  constructor(rows: number, classCount: number) {
    this.ends = new Int32Array(rows + 1);
    this.inGroup = new Int32Array(classCount);
    this.inBucket = new Int32Array(classCount);
  }

  /**
   * Gives the number of rows that the buckets get right. A level is a bucket by itself. A bucket of numbers, once
   * full, closes before the first value that favours another class; neighbours that agree are then joined.
   */
  fill(groups: Groups): number {
    const { ends: groupEnds, labels, sizes, count: groupCount } = groups;
    const { ends, inBucket } = this;
    const numeric = groups.distinct !== null;
    let count = 0;
    let correct = 0;
    for (let group = 0, entry = 0, previous = -1; group < groupCount;) {
      const first = entry;
      const joins = numeric && group > 0;
      let largest = 0;
      let most = 0;
      do {
        for (const end = groupEnds[group++]; entry < end; entry++) {
          const label = labels[entry];
          const rows = (inBucket[label] += sizes[entry]);
          // All ones where this class now leads, the first class winning a tie. A branch would often be mispredicted.
          const leads = (most - rows - ((label - largest) >>> 31)) >> 31;
          largest ^= (largest ^ label) & leads;
          most ^= (most ^ rows) & leads;
        }
      } while (
        joins &&
        group < groupCount &&
        (most < SMALLEST_BUCKET || this.favoured(groups, group) === largest)
      );
      if (inBucket.length < entry - first)
        for (let label = 0; label < inBucket.length; label++) inBucket[label] = 0;
      else for (let at = first; at < entry; at++) inBucket[labels[at]] = 0;
      correct += most;
      count -= Number(largest === previous);
      ends[count++] = group;
      previous = joins ? largest : -1;
    }
    this.count = count;
    return correct;
  }

  private favoured({ ends, labels, sizes }: Groups, group: number): number {
    const { inGroup } = this;
    const start = ends[group - 1];
    let largest = labels[start];
    if (ends[group] - start === 1) return largest;
    for (let at = start; at < ends[group]; at++) {
      const lead = (inGroup[labels[at]] += sizes[at]) - inGroup[largest];
      if (lead > 0 || (lead === 0 && labels[at] < largest)) largest = labels[at];
    }
    for (let at = start; at < ends[group]; at++) inGroup[labels[at]] = 0;
    return largest;
  }
}
