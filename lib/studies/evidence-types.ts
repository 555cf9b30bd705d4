import type { AlgorithmSet } from '@/lib/recommend/performance';
import type { CorpusMetric, RecommenderId } from '@/lib/recommend/types';

/** A mean over datasets for k = 1, 2, ..., with a 95% interval from resampling whole families. */
export interface Curve {
  value: number[];
  low: number[];
  high: number[];
}

/** A column of Smith's Table 2. Tied winners share a dataset equally. */
export interface WinnerCount {
  algorithm: string;
  /** Datasets where it was best. */
  actual: number;
  /** Datasets where it was ranked first. */
  classified: number;
  /** The share of its actual wins where it was ranked first. Null where it never won. */
  accuracy: number | null;
}

export interface TrackRecord {
  recommender: RecommenderId;
  usesTrials: boolean;
  /** The share of datasets with a best algorithm among the first k: Smith's Figure 1. */
  topK: Curve;
  /** The share with an algorithm within a point of the best among the first k. */
  withinPoint: Curve;
  /** Points between the best algorithm and the best of the first k. */
  regret: Curve;
  /** Regret less average rank's on the same datasets: below zero is better. */
  regretAgainstAverageRank: Curve;
  winners: WinnerCount[];
  /** The trials' time as a share of the time that benchmarking the same algorithms took; 0 without trials. */
  costShare: number;
  meanSeconds: number;
  mostSeconds: number;
}

export interface ReliabilityBin {
  /** The mean chance that was stated, and how often the algorithm did end within a point of the best. */
  stated: number;
  observed: number;
  count: number;
}

/** One set of algorithms on one set of datasets, which is also all that the recommenders learn from. */
export interface Study {
  algorithmSet: AlgorithmSet;
  population: 'classic' | 'all';
  metric: CorpusMetric;
  algorithms: string[];
  datasets: number;
  families: number;
  /** What a random ranking gives, for k = 1, 2, ... */
  chance: { topK: number[]; withinPoint: number[]; regret: number[] };
  /** Each dataset ranked by a model that saw nothing of its family. One for each recommender. */
  heldOut: TrackRecord[];
  /** Smith's network trained on 80% of the datasets, calibrated on the rest, and scored on all. */
  paperProtocol: TrackRecord;
  /** The default recommender's stated chances and 80% ranges against what happened, held out. */
  reliability: { bins: ReliabilityBin[]; rangeCoverage: number };
}

export interface Evidence {
  /** Of the results that the figures were computed from. */
  resultsHash: string;
  /** Accuracy for every set and population; the other metrics for all algorithms on all datasets. */
  studies: Study[];
}
