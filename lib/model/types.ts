// A fitted pipeline. All of it is plain data and goes into the model's file, so a change here is a change of format.
import type { Calibration } from '@/lib/evaluation/calibration';
import type { Fitted } from '@/lib/evaluation/fitting';
import type { Curve, Interval, Metric, Scores } from '@/lib/evaluation/types';
import type { Settings } from '@/lib/learners/types';
import type { Intake } from './checks';

export interface Member {
  fitted: Fitted;
  calibration: Calibration;
  weight: number;
}

/** One learner, or a blend of several with a calibration of its own. */
export interface Predictor {
  members: Member[];
  calibration: Calibration | null;
}

export interface MemberSummary {
  algorithm: string;
  weight: number;
  settings: Settings;
  /** All the labelled rows, unless the table is too large for the algorithm. */
  trainingRows: number;
}

/** What can be said of a model without loading it. */
export interface ModelSummary {
  engineVersion: string;
  algorithm: string;
  tuned: boolean;
  /** Such as "Random forest (tuned)". */
  name: string;
  /** What it was trained on. */
  table: { name: string; rows: number };
  target: string;
  classes: string[];
  /** Each class's share of the training rows. */
  shares: number[];
  /** The columns that new rows need. */
  columns: string[];
  members: MemberSummary[];
  /** Whoever has the model's file can read training rows from it. */
  holdsRows: boolean;
  metric: Metric;
  /** What cross-validation found: the metric with its 95% interval, and the other scores. */
  promise: Scores & { score: number; interval: Interval | null };
  /** What each threshold can be expected to do. */
  curve: Curve;
  /** The probability of `curve.positiveClass` from which a row gets that class, if the user chose one. */
  threshold: number | null;
  /** Set where rows of a subject that was in the table get a model of their own, with the metric that it reaches. */
  knownSubjects: { column: string; score: number } | null;
}

export interface Model {
  summary: ModelSummary;
  intake: Intake;
  predictor: Predictor;
  /** For known subjects. It also takes the intake's last column, the subject, which `predictor` does not. */
  known: Predictor | null;
}
