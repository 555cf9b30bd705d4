// How good some rankings were.
import { createRandom } from '@/lib/core/random';
import { argMax, mean, quantile, sum } from '@/lib/core/statistics';
import type { Curve, Study, TrackRecord, WinnerCount } from './evidence-types';
import { A_POINT } from '@/lib/recommend/forecast';
import { bestFirst } from '@/lib/recommend/performance';

const RESAMPLES = 1000;

/** One dataset: its measured scores, and the merits that ranked them. */
export interface Ranked {
  family: string;
  scores: number[];
  merits: number[];
}

export const rounded = (value: number) => Number(value.toFixed(4));
const isBest = (gap: number) => Number(gap === 0);
const isNear = (gap: number) => Number(gap <= A_POINT);
const inPoints = (gap: number) => 100 * gap;

/** For k = 1, 2, ...: how far the best of the first k is behind the best of all. */
function gapsOf({ scores, merits }: Ranked): number[] {
  const best = Math.max(...scores);
  let gap = Infinity;
  return bestFirst(merits).map((algorithm) => (gap = Math.min(gap, best - scores[algorithm])));
}

/** The bounds that hold the middle 95% of each column. */
export function spreadOf(rows: readonly number[][]): Pick<Curve, 'low' | 'high'> {
  const columns = rows[0].map((_, k) => Float64Array.from(rows, (row) => row[k]).sort());
  const at = (share: number) => columns.map((column) => rounded(quantile(column, share)));
  return { low: at(0.025), high: at(0.975) };
}

/** The columns' means, with percentile intervals from resampling whole families. */
export function curveOf(families: readonly string[], rows: readonly number[][]): Curve {
  const groups = [...new Set(families)].map((family) => {
    const own = rows.filter((_, index) => families[index] === family);
    return { size: own.length, totals: rows[0].map((_, k) => sum(own.map((row) => row[k]))) };
  });
  const meansOf = (drawn: typeof groups) => {
    const size = drawn.reduce((total, group) => total + group.size, 0);
    return rows[0].map((_, k) => drawn.reduce((total, group) => total + group.totals[k], 0) / size);
  };
  const random = createRandom(0, 'bootstrap');
  const resampled = Array.from({ length: RESAMPLES }, () =>
    meansOf(groups.map(() => groups[random.below(groups.length)])),
  );
  return { value: meansOf(groups).map(rounded), ...spreadOf(resampled) };
}

/** For k = 1, 2, ...: 1 if any algorithm that ties for best is among the first k. */
export const hitsOf = (ranked: Ranked) => gapsOf(ranked).map(isBest);

/** Each algorithm's share of a dataset's one win. */
export function winSharesOf(scores: readonly number[]): number[] {
  const best = Math.max(...scores);
  const winners = scores.filter((score) => score === best).length;
  return scores.map((score) => (score === best ? 1 / winners : 0));
}

/** Smith's Table 2: the mean of `repeats` tables, where the rankings hold each dataset that many times. */
export function countWinners(
  rankings: readonly Ranked[],
  algorithms: readonly string[],
  repeats = 1,
): WinnerCount[] {
  const shares = rankings.map(({ scores }) => winSharesOf(scores));
  const picks = rankings.map(({ merits }) => argMax(merits));
  return algorithms.map((algorithm, index) => {
    const wins = sum(shares.map((row) => row[index]));
    const found = shares.flatMap((row, i) => (picks[i] === index ? row[index] : []));
    return {
      algorithm,
      actual: rounded(wins / repeats),
      classified: rounded(found.length / repeats),
      accuracy: wins > 0 ? rounded(sum(found) / wins) : null,
    };
  });
}

export function scoreRankings(
  rankings: readonly Ranked[],
  averageRank: readonly Ranked[],
): Pick<TrackRecord, 'topK' | 'withinPoint' | 'regret' | 'regretAgainstAverageRank'> {
  const families = rankings.map(({ family }) => family);
  const [gaps, baseline] = [rankings.map(gapsOf), averageRank.map(gapsOf)];
  const curve = (measure: (gap: number) => number) =>
    curveOf(
      families,
      gaps.map((row) => row.map(measure)),
    );
  return {
    topK: curve(isBest),
    withinPoint: curve(isNear),
    regret: curve(inPoints),
    regretAgainstAverageRank: curveOf(
      families,
      gaps.map((row, i) => row.map((gap, k) => inPoints(gap - baseline[i][k]))),
    ),
  };
}

/** The exact expectation for a random ranking. */
export function chanceOf(allScores: readonly number[][]): Study['chance'] {
  const count = allScores[0].length;
  const expect = (measure: (gap: number) => number) =>
    allScores[0].map((_, index) => {
      const k = index + 1;
      const expectations = allScores.map((scores) => {
        const descending = scores.toSorted((a, b) => b - a);
        let allMissed = 1;
        return descending.reduce((total, score, place) => {
          // The chance that this is the best of the k: all better ones were missed, and it was not.
          const chosen = allMissed * Math.min(1, k / (count - place));
          allMissed -= chosen;
          return total + chosen * measure(descending[0] - score);
        }, 0);
      });
      return rounded(mean(expectations));
    });
  return { topK: expect(isBest), withinPoint: expect(isNear), regret: expect(inPoints) };
}
