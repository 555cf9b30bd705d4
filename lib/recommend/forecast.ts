// From a finished race to what users are told: an expected score, its range, and the chance of ending near the best.
import { argMax, sum } from '@/lib/core/statistics';
import type { Interval } from '@/lib/evaluation/types';
import { bestFirst } from './performance';
import { rowSpread, type Race, type RaceWeights } from './race';

/** One point, and a margin for scores that are stored rounded. */
export const A_POINT = 0.01 + 1e-7;

export interface ForecastWeights {
  /** Of `levelTerms`: how the leader's benchmark score differs from its trial score. */
  level: number[];
  /** The 10th and 90th percentiles of the misses, in units of `Expectation.spread`. */
  misses: Interval;
  /** Of `chanceTerms`, in log odds. */
  chance: number[];
}

export interface Expectation {
  expected: number;
  spread: number;
}

export const dot = (a: readonly number[], b: readonly number[]) => sum(a.map((value, j) => value * b[j]));
const clamp = (score: number) => Math.min(1, Math.max(0, score));
export const utilitiesOf = (race: Race) => race.standings.map(({ utility }) => utility);

export function softmax(utilities: readonly number[]): number[] {
  const best = Math.max(...utilities);
  const odds = utilities.map((utility) => Math.exp(utility - best));
  const total = sum(odds);
  return odds.map((value) => value / total);
}

/** More rows raise the leader's score; having been picked for a high trial score lowers it. */
export function levelTerms(
  race: Race,
  rows: number,
): { leader: number; trialScore: number; terms: number[] } {
  const leader = argMax(utilitiesOf(race));
  const { trialScore, reach } = race.standings[leader];
  const spread = rowSpread(trialScore, rows);
  return { leader, trialScore, terms: [reach * spread, reach * spread ** 2, race.noise] };
}

/** In the order of the utilities, so that no algorithm is expected to beat one ranked above it. */
export function expectationsOf(
  race: Race,
  rows: number,
  weights: RaceWeights,
  level: readonly number[],
): Expectation[] {
  const { leader, trialScore, terms } = levelTerms(race, rows);
  const top = clamp(trialScore + dot(terms, level));
  return race.standings.map(({ utility, error }) => {
    const expected = clamp(
      top + (race.noise * (utility - race.standings[leader].utility)) / Math.max(0.1, weights.common[0]),
    );
    return { expected, spread: error * rowSpread(expected, rows) };
  });
}

export function chanceTerms(race: Race): number[][] {
  const utilities = utilitiesOf(race);
  const point = A_POINT / race.noise;
  const best = Math.max(...utilities);
  return softmax(utilities).map((share, index) => {
    const behind = best - utilities[index];
    return [
      1,
      share,
      -Math.log(1.02 - share),
      Math.log1p(behind),
      Math.log1p(point),
      Math.tanh(point - behind / 2),
      Math.log1p(behind / (1 + 2 * point)),
    ];
  });
}

export function forecast(race: Race, rows: number, weights: RaceWeights & ForecastWeights) {
  const chances = chanceTerms(race).map((terms) => 1 / (1 + Math.exp(-dot(terms, weights.chance))));
  // A lower rank never has the better chance, and a lone algorithm is the best.
  let ceiling = 1;
  for (const index of bestFirst(utilitiesOf(race)))
    ceiling = chances[index] = chances.length > 1 ? Math.min(ceiling, chances[index]) : 1;
  return expectationsOf(race, rows, weights, weights.level).map(({ expected, spread }, index) => ({
    expected,
    range: weights.misses.map((miss) => clamp(expected + miss * spread)) as Interval,
    chance: chances[index],
  }));
}
