// Extremely randomised trees (Geurts, Ernst and Wehenkel, 2006) from meta-features to every algorithm's standing.
import { once } from '@/lib/core/memo';
import { createRandom, type Random } from '@/lib/core/random';
import { mean, sum } from '@/lib/core/statistics';
import type { MetaFeatures } from '@/lib/measures/types';
import { weightedMean, type Example } from './examples';
import { fitPercentiles } from './percentiles';

const TREES = 200;
const FAMILIES_A_TREE = 0.7;
const SMALLEST_LEAF = 3;
/** Gaps to the best count in full up to about this size, and logarithmically beyond: disasters must not rule the splits. */
const GAP_UNIT = 0.02;

/** Each algorithm's standing on one dataset: its softened gap to the best, about the mean of them all. */
export function standingsOf(scores: readonly number[]): number[] {
  const best = Math.max(...scores);
  const softened = scores.map((score) => -Math.log1p((best - score) / GAP_UNIT));
  const centre = mean(softened);
  return softened.map((value) => value - centre);
}

interface Cut {
  input: number;
  at: number;
  gain: number;
}

/** A node is split when a query first reaches it: one query needs one path of each tree. */
interface Node {
  members: number[];
  split(): (Cut & { low: Node; high: Node }) | null;
}

export interface ForestAnswer {
  merits: number[];
  /** For each input, its share of the variance removed along the query's paths. */
  influences: number[];
}

/** With `family`, only trees that never saw it answer: an honest prediction for a training example. */
export type Forest = (features: MetaFeatures, family?: string) => ForestAnswer;

function bestCut(points: number[][], targets: number[][], members: number[], random: Random): Cut | null {
  const width = targets[0].length;
  const [total, low] = [new Float64Array(width), new Float64Array(width)];
  for (const member of members) for (let k = 0; k < width; k++) total[k] += targets[member][k];
  const anyValue = (input: number) => points[members[random.below(members.length)]][input];
  let best: Cut | null = null;
  for (let tries = Math.ceil(points[0].length / 2); tries > 0; tries--) {
    const input = random.below(points[0].length);
    const at = (anyValue(input) + anyValue(input)) / 2;
    let count = 0;
    low.fill(0);
    for (const member of members) {
      if (points[member][input] > at) continue;
      count++;
      for (let k = 0; k < width; k++) low[k] += targets[member][k];
    }
    const rest = members.length - count;
    if (Math.min(count, rest) < SMALLEST_LEAF) continue;
    let gain = 0;
    for (let k = 0; k < width; k++)
      gain += ((count * rest) / members.length) * (low[k] / count - (total[k] - low[k]) / rest) ** 2;
    if (gain > (best?.gain ?? 0)) best = { input, at, gain };
  }
  return best;
}

export function fitForest(examples: readonly Example[], inputs: readonly string[]): Forest {
  const place = fitPercentiles(
    examples.map((example) => example.features),
    inputs,
  );
  const points = examples.map((example) => place(example.features));
  const targets = examples.map((example) => standingsOf(example.scores));
  const families = [...new Set(examples.map((example) => example.family))];

  const nodeOf = (members: number[], seed: number): Node => ({
    members,
    split: once(() => {
      if (members.length < 2 * SMALLEST_LEAF) return null;
      const random = createRandom(seed);
      const cut = bestCut(points, targets, members, random);
      if (!cut) return null;
      const side = (isLow: boolean) =>
        nodeOf(
          members.filter((member) => points[member][cut.input] <= cut.at === isLow),
          random.below(2 ** 32),
        );
      return { ...cut, low: side(true), high: side(false) };
    }),
  });
  const random = createRandom(0, 'meta-forest');
  const trees = Array.from({ length: TREES }, () => {
    const seen = new Set(
      random.shuffle(families).slice(0, Math.max(1, Math.floor(FAMILIES_A_TREE * families.length))),
    );
    const members = [...examples.keys()].filter((index) => seen.has(examples[index].family));
    return { seen, root: nodeOf(members, random.below(2 ** 32)) };
  });

  return (features, family) => {
    const point = place(features);
    const voters = trees.filter(({ seen }) => family === undefined || !seen.has(family));
    const weights = new Float64Array(examples.length);
    const gains = inputs.map(() => 0);
    for (let { root: node } of voters) {
      for (let split = node.split(); split; split = node.split()) {
        gains[split.input] += split.gain / node.members.length;
        node = point[split.input] <= split.at ? split.low : split.high;
      }
      for (const member of node.members) weights[member] += 1 / (node.members.length * voters.length);
    }
    const removed = sum(gains) || 1;
    return {
      merits: weightedMean(targets, weights),
      influences: gains.map((gain) => gain / removed),
    };
  };
}
