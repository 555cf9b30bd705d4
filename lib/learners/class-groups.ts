import { roundUp } from '@/lib/kernels/load';
import { countClasses } from '@/lib/table/rows';

/** Rows laid out class by class, in their order, with each class starting on a multiple of `alignment`. */
export function groupByClass(labels: Int32Array, classCount: number, alignment = 1) {
  const counts = countClasses(labels, classCount);
  const starts = new Int32Array(classCount + 1);
  for (let k = 0; k < classCount; k++) starts[k + 1] = starts[k] + roundUp(counts[k], alignment);
  const next = starts.slice();
  const slotOf = new Int32Array(labels.length);
  /** -1 for the slots between classes. */
  const rowOf = new Int32Array(starts[classCount]).fill(-1);
  for (let row = 0; row < labels.length; row++) {
    slotOf[row] = next[labels[row]]++;
    rowOf[slotOf[row]] = row;
  }
  return { counts, starts, slotOf, rowOf };
}

/** The classes that have rows, and each row's class as an index among them. */
export function presentClasses(labels: Int32Array, classCount: number) {
  const counts = countClasses(labels, classCount);
  const present = [...counts.keys()].filter((label) => counts[label] > 0);
  const indexOf = new Int32Array(classCount);
  present.forEach((label, index) => (indexOf[label] = index));
  return { present, indices: labels.map((label) => indexOf[label]) };
}
