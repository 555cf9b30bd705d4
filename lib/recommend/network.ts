// Smith, Woo, Ciesielski and Ibrahim's (2001) probabilistic neural network. Each dataset is a pattern, weighted by a
// Gaussian kernel of its distance in the inputs; the outputs are the weighted means of relative performance.
import { argMax, sum } from '@/lib/core/statistics';
import type { MetaFeatures } from '@/lib/measures/types';
import { weightedMean, type Example } from './examples';
import { fitPercentiles } from './percentiles';
import { relativePerformance } from './performance';

export const NETWORK_INPUTS = [
  ...[
    'attributes',
    'classes',
    'discretePct',
    'continuousPct',
    'missingPct',
    'minClassPct',
    'maxClassPct',
    'sdRatio',
  ],
  ...[
    'correl',
    'cancor1',
    'cancor2',
    'fract2',
    'mutualInformation',
    'classEntropy',
    'equivalentAttributes',
    'noiseSignalRatio',
  ],
];

/** The kernel's width along an input is `overall * perInput`, in percentiles from 0 to 1. */
export interface Smoothing {
  overall: number;
  perInput: number[];
}

const OVERALL_CHOICES = [0.14, 0.2, 0.28, 0.4, 0.56, 1];
const STEPS = 10;
const FIRST_STRIDE = 0.35;
/** Pulls the per-input factors towards 1, against the relative change in error: a few hundred datasets fix them loosely. */
const SHRINKAGE = 0.004;

const sharpnessOf = ({ overall, perInput }: Smoothing) =>
  perInput.map((factor) => 0.5 / (overall * factor) ** 2);

type Hidden = (index: number) => boolean;

function distancesTo(patterns: readonly number[][], point: number[], sharpness: number[], hidden?: Hidden) {
  return patterns.map((pattern, index) => {
    if (hidden?.(index)) return Infinity;
    let distance = 0;
    for (let j = 0; j < point.length; j++) distance += sharpness[j] * (pattern[j] - point[j]) ** 2;
    return distance;
  });
}

/** Weights that add up to 1. The nearest pattern is the unit, so nothing underflows. */
function kernelWeights(distances: number[], width = 1): number[] {
  const nearest = Math.min(...distances);
  const weights = distances.map((distance) => Math.exp((nearest - distance) / (width * width)));
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

function patternsOf(examples: readonly Example[], inputs: readonly string[]) {
  const place = fitPercentiles(
    examples.map((example) => example.features),
    inputs,
  );
  return {
    place,
    patterns: examples.map((example) => place(example.features)),
    outputs: examples.map((example) => relativePerformance(example.scores)),
  };
}

/** Gives each algorithm's predicted relative performance. */
export type Network = (features: MetaFeatures) => number[];

export function fitNetwork(
  examples: readonly Example[],
  smoothing: Smoothing,
  inputs = NETWORK_INPUTS,
): Network {
  const { place, patterns, outputs } = patternsOf(examples, inputs);
  return (features) =>
    weightedMean(outputs, kernelWeights(distancesTo(patterns, place(features), sharpnessOf(smoothing))));
}

/** The patterns' weights under each of several kernels that treat all inputs alike, without the patterns of `family`. */
export function sweepWidths(examples: readonly Example[], widths: readonly number[]) {
  const { place, patterns } = patternsOf(examples, NETWORK_INPUTS);
  const sharpness = sharpnessOf({ overall: 1, perInput: NETWORK_INPUTS.map(() => 1) });
  return (features: MetaFeatures, family?: string): number[][] => {
    const distances = distancesTo(patterns, place(features), sharpness, (i) => examples[i].family === family);
    return widths.map((width) => kernelWeights(distances, width));
  };
}

/**
 * Chooses the smoothing with the least squared error on `calibration`: the overall factor from a grid, then the
 * per-input factors by gradient steps. Without a calibration set, each example is predicted from the other families.
 */
export function calibrateNetwork(
  examples: readonly Example[],
  inputs = NETWORK_INPUTS,
  calibration?: readonly Example[],
): Smoothing {
  const { place, patterns, outputs } = patternsOf(examples, inputs);
  const cases = (calibration ?? examples).map(({ family, features, scores }) => ({
    point: place(features),
    wanted: relativePerformance(scores),
    hidden: calibration ? undefined : (index: number) => examples[index].family === family,
  }));

  /** The error, and its slope in the logarithm of each input's width. */
  function evaluate(smoothing: Smoothing): { error: number; slopes: number[] } {
    const sharpness = sharpnessOf(smoothing);
    const slopes = inputs.map(() => 0);
    let error = 0;
    for (const { point, wanted, hidden } of cases) {
      const weights = kernelWeights(distancesTo(patterns, point, sharpness, hidden));
      const predicted = weightedMean(outputs, weights);
      const misses = predicted.map((value, k) => value - wanted[k]);
      error += sum(misses.map((miss) => miss ** 2));
      weights.forEach((weight, i) => {
        if (weight < 1e-6) return;
        let pull = 0;
        for (let k = 0; k < misses.length; k++)
          pull += 4 * weight * misses[k] * (outputs[i][k] - predicted[k]);
        for (let j = 0; j < slopes.length; j++)
          slopes[j] += pull * sharpness[j] * (patterns[i][j] - point[j]) ** 2;
      });
    }
    return { error, slopes };
  }

  const even = inputs.map(() => 1);
  const overall =
    OVERALL_CHOICES[argMax(OVERALL_CHOICES.map((overall) => -evaluate({ overall, perInput: even }).error))];
  let logFactors = inputs.map(() => 0);
  for (let step = 0; step < STEPS; step++) {
    const { error, slopes } = evaluate({ overall, perInput: logFactors.map(Math.exp) });
    if (!(error > 0)) break;
    const gradient = slopes.map((slope, j) => slope / error + SHRINKAGE * logFactors[j]);
    const stride = (FIRST_STRIDE * (1 - step / STEPS)) / (Math.max(...gradient.map(Math.abs)) || 1);
    logFactors = logFactors.map((value, j) => value - stride * gradient[j]);
  }
  return { overall, perInput: logFactors.map((value) => Number(Math.exp(value).toPrecision(4))) };
}
