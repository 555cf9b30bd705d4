import { descendingRanks, mean, quantile, sum } from '@/lib/core/statistics';
import type { Metric } from '@/lib/evaluation/types';
import { bestFirst, resultOf, scoresOf } from '@/lib/recommend/performance';
import type { CorpusDataset } from '@/lib/recommend/types';
import { columnMeans } from '../column-means';
import { isOfKind, TABLE_KINDS } from './kinds';
import { headToHead, indistinctRuns, testRanks, type RankTest } from './ranks';

/** A dataset on which an algorithm stood out: its score less the best of the others'. */
export interface Standout {
  id: string;
  title: string;
  margin: number;
}

export interface AlgorithmRecord {
  algorithm: string;
  meanRank: number;
  meanScore: number;
  /** Datasets won; tied winners share one equally. */
  wins: number;
  /** The mean of the best score less its own. */
  meanRegret: number;
  /** Null for an imported algorithm without times. */
  medianSeconds: number | null;
  /** Datasets on which it beat each algorithm, in the order of the standings. */
  beats: number[];
  /** Its mean rank on each of the comparison's kinds of table. */
  rankByKind: number[];
  bestWins: Standout[];
  worstLosses: Standout[];
}

export interface Comparison extends Omit<RankTest, 'meanRanks'> {
  datasets: number;
  /** Best mean rank first. */
  standings: AlgorithmRecord[];
  /** Runs of the standings that Nemenyi's test cannot tell apart. */
  runs: [first: number, last: number][];
  kinds: { label: string; datasets: number }[];
}

const FEWEST_OF_A_KIND = 10;
const STANDOUTS = 3;

export const median = (values: readonly number[]) =>
  quantile(
    values.toSorted((a, b) => a - b),
    0.5,
  );

/** How algorithms compare at their defaults. It needs two algorithms and two datasets. */
export function compareAlgorithms(
  corpus: readonly CorpusDataset[],
  algorithms: readonly string[],
  metric: Metric,
): Comparison {
  const scores = corpus.map((dataset) => scoresOf(dataset, algorithms, metric));
  const ranks = scores.map((row) => descendingRanks(row));
  const { meanRanks, ...test } = testRanks(scores);
  const order = bestFirst(meanRanks.map((rank) => -rank));
  const beats = headToHead(scores);
  const kinds = TABLE_KINDS.flatMap((kind) => {
    const members = ranks.filter((_, row) => isOfKind(corpus[row].metaFeatures, kind));
    return members.length < FEWEST_OF_A_KIND
      ? []
      : { label: kind.label, datasets: members.length, meanRanks: columnMeans(members) };
  });

  const standings = order.map((column): AlgorithmRecord => {
    const margins = corpus
      .map(({ id, title }, row) => ({
        id,
        title,
        margin: scores[row][column] - Math.max(...scores[row].toSpliced(column, 1)),
      }))
      .sort((a, b) => b.margin - a.margin);
    const seconds = corpus.flatMap((dataset) => resultOf(dataset, algorithms[column])?.seconds ?? []);
    const won = scores.filter((row) => row[column] === Math.max(...row));
    return {
      algorithm: algorithms[column],
      meanRank: meanRanks[column],
      meanScore: mean(scores.map((row) => row[column])),
      wins: sum(won.map((row) => 1 / row.filter((score) => score === row[column]).length)),
      meanRegret: mean(margins.map(({ margin }) => Math.max(0, -margin))),
      medianSeconds: seconds.length > 0 ? median(seconds) : null,
      beats: order.map((other) => beats[column][other]),
      rankByKind: kinds.map((kind) => kind.meanRanks[column]),
      bestWins: margins.filter(({ margin }) => margin > 0).slice(0, STANDOUTS),
      worstLosses: margins
        .filter(({ margin }) => margin < 0)
        .reverse()
        .slice(0, STANDOUTS),
    };
  });
  return {
    ...test,
    datasets: corpus.length,
    standings,
    runs: indistinctRuns(
      standings.map(({ meanRank }) => meanRank),
      test.criticalDifference,
    ),
    kinds: kinds.map(({ label, datasets }) => ({ label, datasets })),
  };
}
