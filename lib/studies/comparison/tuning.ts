import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { mean, sum } from '@/lib/core/statistics';
import type { Interval } from '@/lib/evaluation/types';
import type { CorpusDataset } from '@/lib/recommend/types';
import { median } from './compare';

export interface TuningGain {
  algorithm: string;
  datasets: number;
  /** Tuned less default accuracy, with the 95% interval of a paired t test. */
  meanGain: number;
  interval: Interval;
  better: number;
  worse: number;
  /** The median of tuned time over default time. */
  timeFactor: number;
}

const SHORTEST_SECONDS = 1e-4;

/** Largest gain first. Algorithms that were tuned on fewer than two datasets are absent. */
export function tuningGains(corpus: readonly CorpusDataset[], algorithms: readonly string[]): TuningGain[] {
  return algorithms
    .flatMap((algorithm): TuningGain[] => {
      const pairs = corpus
        .filter(({ tuned }) => algorithm in tuned)
        .map(({ tuned, results }) => ({ after: tuned[algorithm], before: results[algorithm] }));
      const datasets = pairs.length;
      if (datasets < 2) return [];
      const gains = pairs.map(({ after, before }) => after.accuracy - before.accuracy);
      const meanGain = mean(gains);
      const variance = sum(gains.map((gain) => (gain - meanGain) ** 2)) / (datasets - 1);
      const margin = tQuantile(0.975, datasets - 1) * Math.sqrt(variance / datasets);
      return [
        {
          algorithm,
          datasets,
          meanGain,
          interval: [meanGain - margin, meanGain + margin],
          better: gains.filter((gain) => gain > 0).length,
          worse: gains.filter((gain) => gain < 0).length,
          timeFactor: median(
            pairs.map(({ after, before }) => after.seconds / Math.max(before.seconds, SHORTEST_SECONDS)),
          ),
        },
      ];
    })
    .sort((a, b) => b.meanGain - a.meanGain);
}
