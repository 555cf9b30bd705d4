// New rows that have labels, scored beside what the model promised.
import type { Notice } from '@/lib/core/notice';
import { countOf } from '@/lib/core/wording';
import { intervalText, namedScoreText, scoreText } from '@/lib/evaluation/score-text';
import { meritOf, SCORE_OF, scoreOf, type Interval, type Metric, type Scores } from '@/lib/evaluation/types';
import { assess } from '@/lib/evaluation/uncertainty';
import { allRows } from '@/lib/table/rows';
import { pointAt } from './rule';
import type { ModelSummary } from './types';

export interface Measured extends Scores {
  /** Those that have a known label. */
  rows: number;
  metric: Metric;
  score: number;
  interval: Interval | null;
  /** Scores of labels are null where a chosen threshold makes them unknown. */
  promised: { [Key in keyof Scores]: Scores[Key] | null } & {
    score: number | null;
    interval: Interval | null;
  };
}

/** A chosen threshold changes the labels, and so the promise. With two classes the curve says how. */
function promiseOf({ promise, threshold, curve, classes, metric }: ModelSummary): Measured['promised'] {
  if (threshold === null) return promise;
  const { positives, negatives } = curve;
  const { truePositives, falsePositives } = pointAt(curve, threshold);
  const trueNegatives = negatives - falsePositives;
  const isKnown = classes.length === 2 && positives > 0 && negatives > 0;
  const scores = {
    ...promise,
    accuracy: isKnown ? (truePositives + trueNegatives) / (positives + negatives) : null,
    balancedAccuracy: isKnown ? (truePositives / positives + trueNegatives / negatives) / 2 : null,
    macroF1: null,
  };
  const score = scores[SCORE_OF[metric]] ?? null;
  // It rests on the same rows, so it is about as uncertain.
  const moved = (end: number) => Math.min(Math.max(0, end + (score ?? 0) - promise.score), Math.max(1, end));
  const interval = score === null || !promise.interval ? null : (promise.interval.map(moved) as Interval);
  return { ...scores, score, interval };
}

/** Gathers a model's answers for the rows that have a label. */
export class Tally {
  private readonly rows: number;
  private readonly answers;
  private filled = 0;

  constructor(
    private readonly summary: ModelSummary,
    private readonly given: Int32Array,
  ) {
    const actual = given.filter((label) => label >= 0);
    const classCount = summary.classes.length;
    const probabilities = new Float32Array(actual.length * classCount);
    this.rows = actual.length;
    this.answers = {
      classCount,
      actual,
      labels: new Int32Array(actual.length),
      scores: probabilities,
      probabilities,
    };
  }

  /** Blocks must come in the order of their rows. */
  add(start: number, { labels, probabilities }: { labels: Int32Array; probabilities: Float64Array }): void {
    const { classCount } = this.answers;
    for (let i = 0; i < labels.length; i++) {
      if (this.given[start + i] < 0) continue;
      this.answers.labels[this.filled] = labels[i];
      for (let k = 0; k < classCount; k++)
        this.answers.probabilities[this.filled * classCount + k] = probabilities[i * classCount + k];
      this.filled++;
    }
  }

  measure(): Measured | null {
    const { rows, summary } = this;
    const { metric } = summary;
    if (rows === 0) return null;
    const { intervals, accuracy, balancedAccuracy, macroF1, auc, logLoss } = assess(
      { groups: null },
      allRows(rows),
      this.answers,
      metric,
    );
    const scores = { accuracy, balancedAccuracy, macroF1, auc, logLoss };
    const interval = intervals[SCORE_OF[metric]] ?? null;
    return {
      rows,
      ...scores,
      metric,
      score: scoreOf(scores, metric),
      interval,
      promised: promiseOf(summary),
    };
  }
}

/** A warning where even the kind end of the new rows' interval is behind the cautious end of the promise. */
export function noticeOf({ rows, metric, score, interval, promised }: Measured): Notice {
  const range = (ends: Interval | null) => (ends ? ` (${intervalText(metric, ends)})` : '');
  const found = `On the ${countOf(rows, 'row')} with a label, the model has ${namedScoreText(metric, score)}${range(interval)}`;
  if (promised.score === null) return { code: 'scored-rows', level: 'info', message: `${found}.` };
  const merits = (ends: number[]) => ends.map((end) => meritOf(metric, end));
  const isShort =
    interval && Math.max(...merits(interval)) < Math.min(...merits(promised.interval ?? [promised.score]));
  const both = `${found}, against the promised ${scoreText(metric, promised.score)}${range(promised.interval)}.`;
  return isShort
    ? {
        code: 'promise-missed',
        level: 'warning',
        message: `${both} That is worse than luck explains: these rows are unlike the training table.`,
      }
    : { code: 'scored-rows', level: 'info', message: both };
}
