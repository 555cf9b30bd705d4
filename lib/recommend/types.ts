import type { Interval, Metric, Scores } from '@/lib/evaluation/types';
import type { MetaFeatures } from '@/lib/measures/types';

/** The corpus records these. A table is ranked for any other as for AUC. */
export const CORPUS_METRICS = ['accuracy', 'balanced-accuracy', 'auc'] as const;
export type CorpusMetric = (typeof CORPUS_METRICS)[number];

/** Accuracy and macro F1 are for plain decisions; balanced accuracy is for decisions against the priors. */
export interface CorpusScores extends Scores {
  seconds: number;
}

export const IMPORTED_FIELDS = ['accuracy', 'balancedAccuracy', 'macroF1', 'auc', 'seconds'] as const;
export type ImportedScores = Record<(typeof IMPORTED_FIELDS)[number], number | null>;

/** The smallest hashes of a file's columns and of its rows, ascending. No option of an analysis changes it. */
export interface Sketch {
  size: number;
  columns: number[];
  rows: number[];
}

export interface TrialRound {
  trainingRows: number;
  testRows: number;
}

/** The size of a table's trials. It follows from the table's size alone. */
export interface TrialSchedule {
  /** The rows that the benchmark runs on. */
  rows: number;
  /** What a test row is worth to a mean over classes, from 0 to 1: 1 where the classes are equal in size. */
  balance: number;
  rounds: TrialRound[];
}

/** One algorithm's quick trials on one table, a value for each round. */
export interface TrialRecord {
  accuracy: number[];
  balancedAccuracy: number[];
  auc: number[];
  seconds: number[];
}

export interface CorpusDataset {
  id: string;
  title: string;
  /** Datasets with common rows or one source study. They are held out together. */
  family: string;
  /** Null for a user's own table. */
  url: string | null;
  origin: string | null;
  licence: string | null;
  /** Any of `uci-classic`, `binary` and `synthetic`. */
  tags: string[];
  target: string;
  /** The subject column that kept rows together in folds. */
  group: string | null;
  rows: number;
  /** Fewer than `rows` where the algorithms ran on a sample. */
  rowsUsed: number;
  /** Recognises the table whatever the order and names of its rows and columns. */
  fingerprint: string[];
  metaFeatures: MetaFeatures;
  metaFeatureNotes: Record<string, string>;
  /** By algorithm id, at the defaults. */
  results: Record<string, CorpusScores>;
  /** Tuned for accuracy; empty unless the dataset has two classes. */
  tuned: Record<string, CorpusScores>;
  trialSchedule: TrialSchedule;
  /** Every algorithm in every round, so that any race can be replayed. */
  trials: Record<string, TrialRecord>;
  /** Set for a user's own table. In the app it has a stored dataset. */
  own?: { sketch: Sketch; datasetId?: string };
  /** Outside algorithms' scores, by their ids. They are compared and regressed, and never recommended. */
  imported?: Record<string, ImportedScores>;
}

/** Whose datasets are learned from and shown. */
export const CORPUS_SOURCES = ['both', 'shipped', 'mine'] as const;
export type CorpusSource = (typeof CORPUS_SOURCES)[number];

export const RECOMMENDERS = ['trials', 'forest', 'pnn', 'average-rank'] as const;
export type RecommenderId = (typeof RECOMMENDERS)[number];

/** How many algorithms a shortlist holds. */
export const SHORTLIST = 3;

export interface RankedAlgorithm {
  algorithm: string;
  expectedSeconds: number;
  /** Smith's relative performance from 0 to 1, as the network predicts it. */
  relativePerformance?: number;
  /** These come with trials: the metric's expected value, its 80% range, and the chance of ending within a point of the best. */
  expected?: number;
  range?: Interval;
  chance?: number;
  /** What the trials showed. */
  trial?: { score: number; rounds: number };
}

export interface Neighbour {
  id: string;
  title: string;
  /** From 0 to 1. */
  similarity: number;
  winners: string[];
  /** One of the user's own tables. */
  own?: boolean;
}

export interface Recommendation {
  recommender: RecommenderId;
  metric: Metric;
  /** Best first. */
  ranking: RankedAlgorithm[];
  /** The first few of the ranking: those worth running. */
  shortlist: string[];
  seconds: number;
  neighbours: Neighbour[];
  /** The meta-features that weighed most, with this table's place among the corpus (0 to 1). Weights add up to at most 1. */
  influences: { measure: string; weight: number; percentile: number | null }[];
  trials: { rounds: number; trainingRows: number; testRows: number } | null;
  /** Set when the table is unlike anything in the corpus: a sentence that says how. */
  unfamiliar: string | null;
  /** Set when the table is itself in the corpus. Its family was left out. */
  corpusMatch: { id: string; title: string } | null;
  /** What was learned from, with a sentence where that is not what was asked for. Release 0.1.0 stored none. */
  corpus?: { datasets: number; own: number; note: string | null };
}
