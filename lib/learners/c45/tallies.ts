import { TOLERANCE } from '@/lib/kernels/assembly/layouts/gain-ratio';
import type { Names, Outcome } from '../types';

/** The classes of some cases. Only those that occur are listed. */
export interface Tally {
  readonly count: number;
  readonly weight: number;
  /** The heaviest class, and the weight of all others. */
  readonly label: number;
  readonly errors: number;
  readonly classes: readonly number[];
  readonly classWeights: readonly number[];
}

export function tallyOf(count: number, classes: number[], classWeights: number[]): Tally {
  let heaviest = 0;
  let weight = 0;
  for (let i = 0; i < classes.length; i++) {
    const lead = classWeights[i] - classWeights[heaviest];
    if (lead > TOLERANCE || (lead > -TOLERANCE && classes[i] < classes[heaviest])) heaviest = i;
    weight += classWeights[i];
  }
  return {
    count,
    weight,
    label: classes[heaviest],
    errors: weight - classWeights[heaviest],
    classes,
    classWeights,
  };
}

/** The training cases of a model's nodes, rules or buckets. */
export interface Tallies {
  /** By tally: its heaviest class, and the weight of all its cases. */
  readonly labels: number[];
  readonly weights: number[];
  /** The classes that occur in tally `i` are listed from `starts[i]` to `starts[i + 1]`. */
  readonly starts: number[];
  readonly classes: number[];
  readonly classWeights: number[];
}

export function listTallies(tallies: readonly Tally[]): Tallies {
  const list: Tallies = { labels: [], weights: [], starts: [0], classes: [], classWeights: [] };
  for (const { label, weight, classes, classWeights } of tallies) {
    list.labels.push(label);
    list.weights.push(weight);
    for (let i = 0; i < classes.length; i++) {
      list.classes.push(classes[i]);
      list.classWeights.push(classWeights[i]);
    }
    list.starts.push(list.classes.length);
  }
  return list;
}

/** Fractional cases are shown to two decimals. */
export function describeTally(tallies: Tallies, index: number, names: Names): Outcome {
  const [label, weight] = [tallies.labels[index], tallies.weights[index]];
  const errors = weight - tallies.classWeights[tallies.classes.indexOf(label, tallies.starts[index])];
  return { label: names.classes[label], rows: Number(weight.toFixed(2)), errors: Number(errors.toFixed(2)) };
}

/** Adds a tally's class shares, times `weight`, to the scores that begin at `start`. */
export function addShares(
  tallies: Tallies,
  index: number,
  weight: number,
  scores: Float64Array,
  start: number,
): void {
  const { starts, classes, classWeights, weights } = tallies;
  for (let at = starts[index]; at < starts[index + 1]; at++)
    scores[start + classes[at]] += (weight * classWeights[at]) / weights[index];
}
