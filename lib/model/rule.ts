// How a model turns probabilities into a label, and what that can be expected to do. Pages use this too.
import { InputError } from '@/lib/core/errors';
import { formatPercent, quote } from '@/lib/core/wording';
import type { Curve, CurvePoint } from '@/lib/evaluation/types';
import type { ModelSummary } from './types';

/** Ways to choose a threshold. At most one may be given. */
export interface Wish {
  /** The probability of the positive class from which a row gets that class. */
  threshold?: number;
  /** The share of the positive class's rows to find. */
  recall?: number;
  /** The share of the rows called positive that should be so. */
  precision?: number;
  /** What it costs to miss a positive row, and to call another row positive. Either defaults to 1. */
  missCost?: number;
  falseAlarmCost?: number;
}

export interface Rule {
  positiveClass: string;
  /** A row gets the positive class exactly when its printed probability of it is at least this. Null: the likeliest class wins. */
  threshold: number | null;
  /** What cross-validation found at that threshold. */
  expected: { recall: number | null; precision: number | null } | null;
  /** All this in a sentence. */
  text: string;
}

type Ruled = Pick<ModelSummary, 'classes' | 'shares' | 'metric' | 'curve' | 'threshold'>;

/** The rows that reach a threshold. */
export function pointAt({ points }: Curve, threshold: number): CurvePoint {
  return (
    points.findLast((point) => point.threshold >= threshold) ?? {
      threshold,
      truePositives: 0,
      falsePositives: 0,
    }
  );
}

export function ratesOf(
  { positives }: Curve,
  { truePositives, falsePositives }: Omit<CurvePoint, 'threshold'>,
) {
  const flagged = truePositives + falsePositives;
  return {
    recall: positives > 0 ? truePositives / positives : null,
    precision: flagged > 0 ? truePositives / flagged : null,
  };
}

/** With two classes, the metric's own decision is a threshold too. */
function defaultThreshold({ classes, shares, metric, curve }: Ruled): number | null {
  if (classes.length > 2) return null;
  return metric === 'balanced-accuracy'
    ? Number(shares[classes.indexOf(curve.positiveClass)].toPrecision(3))
    : 0.5;
}

export function ruleOf(model: Ruled): Rule {
  const { classes, metric, curve } = model;
  const { positiveClass } = curve;
  const threshold = model.threshold ?? defaultThreshold(model);
  const balanced = metric === 'balanced-accuracy';
  const likeliest = balanced
    ? 'class whose probability is the largest multiple of its share of the training rows'
    : 'likeliest class';
  if (threshold === null)
    return { positiveClass, threshold, expected: null, text: `A row gets the ${likeliest}.` };

  const expected = ratesOf(curve, pointAt(curve, threshold));
  const name = quote(positiveClass);
  const reason = model.threshold === null && balanced ? ', which is its share of the training rows' : '';
  const otherwise = classes.length > 2 ? `, and otherwise the remaining ${likeliest}` : '';
  const effect =
    expected.recall === null || expected.precision === null
      ? ''
      : ` That cut-off should find ${formatPercent(expected.recall, 0)} of the ${name} rows, and be right for ${formatPercent(expected.precision, 0)} of those it flags.`;
  const text = `A row is labelled ${name} when its probability of ${name} is ${threshold} or more${reason}${otherwise}.${effect}`;
  return { positiveClass, threshold, expected, text };
}

function refuse(option: keyof Wish, message: string): never {
  throw new InputError('invalid-options', message, [option]);
}

/** Throws on a wish that no model could meet, so it can be called before one is trained. */
export function checkWish(wish: Wish): void {
  const shares = (['threshold', 'recall', 'precision'] as const).filter((name) => wish[name] !== undefined);
  const costs = (['missCost', 'falseAlarmCost'] as const).filter((name) => wish[name] !== undefined);
  for (const name of shares) {
    if (!(Number(wish[name]) >= 0 && Number(wish[name]) <= 1))
      refuse(name, `The ${name} must be from 0 to 1, such as 0.8.`);
  }
  for (const name of costs) {
    if (!(Number(wish[name]) > 0 && Number.isFinite(wish[name]))) refuse(name, 'A cost must be more than 0.');
  }
  if (shares.length + Math.sign(costs.length) > 1) {
    const message = 'Choose the cut-off in one way: by a threshold, a recall, a precision or the costs.';
    throw new InputError('invalid-options', message, [...shares, ...costs]);
  }
}

/** Null where the wish is empty. */
export function thresholdFor(curve: Curve, wish: Wish): number | null {
  checkWish(wish);
  const { threshold, recall, precision, missCost, falseAlarmCost } = wish;
  const rates = curve.points.map((point) => ({ ...point, ...ratesOf(curve, point) }));
  if (recall !== undefined) return rates.find((point) => (point.recall ?? 0) >= recall)?.threshold ?? 0;
  if (precision !== undefined) {
    const most = Math.max(...rates.map((point) => point.precision ?? 0));
    return (
      rates.findLast((point) => (point.precision ?? 0) >= precision)?.threshold ??
      refuse(
        'precision',
        `No cut-off reaches a precision of ${formatPercent(precision)} for ${quote(curve.positiveClass)}. The most is ${formatPercent(most)}.`,
      )
    );
  }
  if (missCost === undefined && falseAlarmCost === undefined) return threshold ?? null;
  // With calibrated probabilities, this is where the two expected costs are equal.
  return Number((1 / (1 + (missCost ?? 1) / (falseAlarmCost ?? 1))).toPrecision(3));
}

/** The model with the threshold that a wish asks for; an empty wish leaves it as it is. */
export function withWish<Holder extends { summary: ModelSummary }>(model: Holder, wish: Wish): Holder {
  const { summary } = model;
  return {
    ...model,
    summary: { ...summary, threshold: thresholdFor(summary.curve, wish) ?? summary.threshold },
  };
}
