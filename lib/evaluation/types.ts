export const METRICS = ['accuracy', 'balanced-accuracy', 'auc'] as const;
export type Metric = (typeof METRICS)[number];

export const METRIC_NAMES: Record<Metric, string> = {
  accuracy: 'accuracy',
  'balanced-accuracy': 'balanced accuracy',
  auc: 'AUC',
};

/** Shares from 0 to 1, over the pooled out-of-fold predictions. */
export interface Scores {
  accuracy: number;
  balancedAccuracy: number;
  macroF1: number;
  /** One class against the rest, averaged over the classes. Null where the test rows hold one class. */
  auc: number | null;
}

export const SCORE_OF: Record<Metric, keyof Scores> = {
  accuracy: 'accuracy',
  'balanced-accuracy': 'balancedAccuracy',
  auc: 'auc',
};

export type Interval = [low: number, high: number];

/** The positive class against the rest, when rows that score at least `threshold` are called positive. */
export interface CurvePoint {
  threshold: number;
  truePositives: number;
  falsePositives: number;
}

export interface Diagnostics {
  classes: string[];
  /** `confusion[actual][predicted]`. */
  confusion: number[][];
  perClass: { label: string; rows: number; precision: number | null; recall: number | null }[];
  curve: {
    positiveClass: string;
    positives: number;
    negatives: number;
    scoreKind: 'probability' | 'margin';
    /** From the highest threshold to the lowest. */
    points: CurvePoint[];
  };
}
