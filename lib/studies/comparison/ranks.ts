import { descendingRanks, sum } from '@/lib/core/statistics';
import { columnMeans } from '../column-means';
import { upperTailOfF } from '../regression/ols';
import { nemenyiQ } from './nemenyi';

/** A row for each dataset, a column for each algorithm. */
export type ScoreTable = readonly (readonly number[])[];

export interface RankTest {
  meanRanks: number[];
  /** Friedman's statistic, corrected for ties. */
  chiSquare: number;
  /** Iman and Davenport's F form of it, which is less conservative, and its p-value. */
  f: number;
  p: number;
  /** Nemenyi's: mean ranks further apart than this differ at the 5% level. */
  criticalDifference: number;
}

/** The procedure of Demšar (2006), "Statistical comparisons of classifiers over multiple data sets". */
export function testRanks(scores: ScoreTable): RankTest {
  const ranks = scores.map((row) => descendingRanks(row));
  const [datasets, algorithms] = [ranks.length, ranks[0].length];
  const meanRanks = columnMeans(ranks);
  const scatter = (values: readonly number[]) =>
    sum(values.map((rank) => (rank - (algorithms + 1) / 2) ** 2));
  const total = sum(ranks.map(scatter));
  const concordance = total > 0 ? Math.min(1, (datasets * scatter(meanRanks)) / total) : 0;
  const f = ((datasets - 1) * concordance) / (1 - concordance);
  return {
    meanRanks,
    chiSquare: datasets * (algorithms - 1) * concordance,
    f,
    p: f > 0 ? upperTailOfF(f, algorithms - 1, (algorithms - 1) * (datasets - 1)) : 1,
    criticalDifference: nemenyiQ(algorithms) * Math.sqrt((algorithms * (algorithms + 1)) / (6 * datasets)),
  };
}

/** The longest runs of ascending mean ranks that cannot be told apart, each as its first and last index. */
export function indistinctRuns(ascending: readonly number[], criticalDifference: number): [number, number][] {
  const runs: [number, number][] = [];
  ascending.forEach((rank, first) => {
    const last = ascending.findLastIndex((other) => other - rank <= criticalDifference);
    if (last > first && last > (runs.at(-1)?.[1] ?? 0)) runs.push([first, last]);
  });
  return runs;
}

/** `wins[a][b]` counts the datasets on which algorithm a scored more than b. */
export function headToHead(scores: ScoreTable): number[][] {
  const columns = [...scores[0].keys()];
  return columns.map((a) => columns.map((b) => scores.filter((row) => row[a] > row[b]).length));
}
