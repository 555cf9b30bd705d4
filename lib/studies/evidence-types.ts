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

/** One set of algorithms on one set of datasets, which is also all that is learned from. */
export interface Design {
  algorithmSet: AlgorithmSet;
  population: 'classic' | 'all';
  metric: CorpusMetric;
}

/** The recommenders' record. */
export interface Study extends Design {
  algorithms: string[];
  datasets: number;
  families: number;
  /** What a random ranking gives, for k = 1, 2, ... */
  chance: { topK: number[]; withinPoint: number[]; regret: number[] };
  /** Each dataset ranked by a model that saw nothing of its family. One for each recommender. */
  heldOut: TrackRecord[];
  /** The default recommender's stated chances and 80% ranges against what happened, held out. */
  reliability: { bins: ReliabilityBin[]; rangeCoverage: number };
}

/** Patterns give their relative performances, as in the paper, or each votes for its winner, as in Specht's network. */
export const NETWORK_FORMS = ['relative', 'vote'] as const;
export type NetworkForm = (typeof NETWORK_FORMS)[number];

/** Figure 1 and Table 2 under one protocol. */
export interface ProtocolRecord {
  topK: Curve;
  winners: WinnerCount[];
}

/** Shares of datasets on which the first pick was a best algorithm. */
export interface SmoothingPoint {
  width: number;
  training: number;
  /** On all the datasets, as the paper scores. */
  protocol: number;
  heldOut: number;
}

export interface NetworkRecord {
  heldOut: ProtocolRecord;
  /** Means over the shuffles. The curve's interval holds 95% of them. */
  protocol: ProtocolRecord;
  /** The first pick's share in each shuffle. */
  shuffles: number[];
  /** Its mean on the datasets that trained the network, and on those that calibrated it. */
  onTraining: number;
  onCalibration: number;
  /** With each width of the kernel fixed, not calibrated. */
  smoothing: SmoothingPoint[];
}

/** Smith and colleagues' study, repeated. */
export interface Replication extends Design {
  algorithms: string[];
  datasets: number;
  trainingDatasets: number;
  /** Datasets on which several algorithms tie for the best. */
  tiedDatasets: number;
  chance: number[];
  /** Held out. */
  averageRank: number[];
  networks: Record<NetworkForm, NetworkRecord>;
}

export interface Evidence {
  /** Of the results that the figures were computed from. */
  resultsHash: string;
  /** A design with too few datasets is absent. */
  studies: Study[];
  replications: Replication[];
}

/** A study as a page gets it: done, being computed, or impossible for a reason. */
export type Studied<Found> = { found: Found } | { computing: true } | { problem: string };

export type StudyKind = 'studies' | 'replications';
