import type { Notice } from '@/lib/core/notice';
import type { Calibration } from '@/lib/evaluation/calibration';
import type { Course } from '@/lib/evaluation/course';
import type { Scheme } from '@/lib/evaluation/folds';
import type { Diagnostics, Metric } from '@/lib/evaluation/types';
import type { Assessment } from '@/lib/evaluation/uncertainty';
import type { Alternative } from '@/lib/holdout/alternatives';
import type { ColumnWords } from '@/lib/features/derivation';
import type { ReadableModel, Settings } from '@/lib/learners/types';
import type { Measurement } from '@/lib/measures/types';
import type { Recommendation } from '@/lib/recommend/types';
import type { DatasetSummary, Holdout } from '@/lib/roles/types';
import type { Effects } from './column-effect';

export interface EvaluationSummary {
  metric: Metric;
  scheme: Scheme;
  /** One where a large table's test rows are held out once. */
  folds: number;
  seed: number;
  /** Rows that every algorithm is scored on. */
  testRows: number;
  /** The test rows are a sample. */
  sampled: boolean;
  /** Set where the algorithms race. */
  course?: Course;
  /** Always guessing the largest class. */
  baseline: Assessment;
  /** These two are absent from what release 0.1.0 stored. */
  holdout?: Holdout;
  alternatives?: Alternative[];
}

/** What is known before any algorithm runs. */
export interface Overview {
  engineVersion: string;
  dataset: DatasetSummary;
  notices: Notice[];
  evaluation: EvaluationSummary;
}

export type Description = Overview & Measurement;

/** One line of the leaderboard. */
export interface Candidate {
  algorithm: string;
  tuned: boolean;
}

/** What one round of a race measured. */
export interface LearningPoint {
  trainingRows: number;
  score: number;
  logLoss: number;
  seconds: number;
}

export const SAMPLE_REASONS = ['behind', 'too-large', 'failed', 'stopped'] as const;

/**
 * Why a race ended before all the rows: the algorithm would not catch up, could not afford the next round, failed or
 * passed the time limit in it, or the run was stopped.
 */
export type SampleReason = (typeof SAMPLE_REASONS)[number];

export interface DoneResult extends Candidate, Assessment {
  status: 'done';
  /** The analysis's metric. */
  score: number;
  /** Fitting and predicting, in all folds and rounds; not reading or encoding. */
  seconds: number;
  /** Those that Predict uses. For a tuned result, the choice of most folds. */
  settings: Settings;
  /** For a tuned result, each fold's choice. */
  foldSettings?: Settings[];
  /** For the blend: the untuned results that it is made of, heaviest first. */
  members?: { algorithm: string; weight: number }[];
  /** Of the positive class. This and `calibration` are absent from what release 0.1.0 stored. */
  averagePrecision?: number | null;
  calibration?: Calibration;
  /** Where the metric is balanced accuracy: the accuracy of the learner's own labels, as the corpus has it. */
  plainAccuracy?: number;
  /** Set where each fold trained on a sample. Release 0.1.0 stored no reason. */
  sample: { trainingRows: number; of: number; reason?: SampleReason } | null;
  /** In a race: every round so far. The last is this result. */
  learningCurve?: LearningPoint[];
  warnings: string[];
  /** Out of fold, in row order; null for a row that was never tested. Only on request. */
  predicted?: (string | null)[];
}

export interface UnfinishedResult extends Candidate {
  status: 'queued' | 'running' | 'failed' | 'timed-out' | 'cancelled';
  error?: string;
  /** While it races: the result of its latest round. */
  soFar?: DoneResult;
}

export type Result = DoneResult | UnfinishedResult;

/** What has been measured of a result: all of it or, while it races, its latest round. */
export function measuredOf(result: Result): DoneResult | undefined {
  return result.status === 'done' ? result : result.soFar;
}

/** It could have gone on to more rows. */
export function leftEarly({ sample }: DoneResult): boolean {
  return sample?.reason === 'behind' || sample?.reason === 'stopped';
}

export interface AlgorithmRun {
  result: DoneResult;
  diagnostics: Diagnostics;
  /** For each test row, ascending: its row, its predicted class, and a calibrated probability for each class. */
  outOfFold: { rows: Int32Array; labels: Int32Array; probabilities: Float32Array };
}

export interface Standing extends Candidate {
  /** From 1; equal scores share a rank. */
  rank: number;
  /** A paired test cannot tell it from the highest score. */
  tiedWithBest: boolean;
  beatsBaseline: boolean;
}

export interface Verdict {
  /** The one to use: among those that tie on the metric, the one with the best probabilities. */
  best: Candidate;
  /** Likewise, leaving out the blend. */
  bestSingle: Candidate;
  /** What to use and how well it will do, in one short sentence. */
  headline: string;
  /** What the choice rests on. */
  reasons: string[];
  /** Everything to beware of. */
  caveats: string[];
  /** The headline, the caveats and the reasons, as one text. */
  sentence: string;
  /** Columns to "leave out and run again". */
  suspiciousColumns: string[];
  /** The better figures that hold for known subjects or shuffled rows. Often none. */
  alternatives: Alternative[];
  /** At least one result does. */
  beatsBaseline: boolean;
  /** The measured results, by their score. */
  standings: Standing[];
}

export interface Report extends Description {
  recommendation: Recommendation | null;
  results: Result[];
  /** Null until something is measured. */
  verdict: Verdict | null;
}

export interface Explanation {
  /** How much worse the metric gets on held-out rows when a column is shuffled, largest first. */
  importance: { column: string; drop: number; spread: number }[];
  /** Which rows and columns the importance was measured on. */
  importanceNote: string;
  /** The model that Predict uses, where it can be read. */
  model: ReadableModel | null;
  /** For each text column that helps, the words that speak for each class. */
  words: ColumnWords[];
  /** How the chances change along the most important columns. */
  effects: Effects;
  settings: Settings;
  /** The rows that it trained on: all of them, unless the table is too large for the algorithm. */
  trainingRows: number;
}
