export const METRICS = ['accuracy', 'balanced-accuracy', 'auc', 'log-loss'] as const;
export type Metric = (typeof METRICS)[number];

export const METRIC_NAMES: Record<Metric, string> = {
  accuracy: 'accuracy',
  'balanced-accuracy': 'balanced accuracy',
  auc: 'AUC',
  'log-loss': 'log loss',
};

/** Over the pooled out-of-fold answers. */
export interface Scores {
  accuracy: number;
  balancedAccuracy: number;
  macroF1: number;
  /** One class against the rest, averaged over the classes. Null where no fold holds two classes. */
  auc: number | null;
  /** Of the calibrated probabilities; lower is better. Absent from what release 0.1.0 stored. */
  logLoss?: number;
}

export const SCORE_OF: Record<Metric, keyof Scores> = {
  accuracy: 'accuracy',
  'balanced-accuracy': 'balancedAccuracy',
  auc: 'auc',
  'log-loss': 'logLoss',
};

/** Where a score is needed and an AUC is undefined, it counts as chance. */
export function orChance(score: number | null | undefined): number {
  return score ?? 0.5;
}

export function scoreOf(scores: Scores, metric: Metric): number {
  return orChance(scores[SCORE_OF[metric]]);
}

/** A score turned so that higher is better. */
export function meritOf(metric: Metric, score: number): number {
  return metric === 'log-loss' ? -score : score;
}

export type Interval = [low: number, high: number];

/** The positive class against the rest, when rows whose probability is at least `threshold` are called positive. */
export interface CurvePoint {
  threshold: number;
  truePositives: number;
  falsePositives: number;
}

export interface Curve {
  positiveClass: string;
  positives: number;
  negatives: number;
  /** From the highest threshold to the lowest. */
  points: CurvePoint[];
}

/** Rows with about one probability: their mean probability, and the share of them for which it came true. */
export interface ReliabilityBin {
  rows: number;
  predicted: number;
  observed: number;
}

export interface Diagnostics {
  classes: string[];
  /** `confusion[actual][predicted]`. */
  confusion: number[][];
  perClass: { label: string; rows: number; precision: number | null; recall: number | null }[];
  /** Only a curve stored by release 0.1.0 can be of margins. */
  curve: Curve & { scoreKind: 'probability' | 'margin' };
  /** For the positive class, by rising probability. Absent from what release 0.1.0 stored. */
  reliability?: ReliabilityBin[];
}
