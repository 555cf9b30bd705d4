// A model's answers for rows that are already read. Everything here is a pure function.
import { pool } from '@/lib/evaluation/blend';
import { calibrate } from '@/lib/evaluation/calibration';
import { decideRow, divisorsFor } from '@/lib/evaluation/decision';
import { printed } from '@/lib/evaluation/diagnostics';
import { predictFitted } from '@/lib/evaluation/fitting';
import type { CategoryColumn, Column, Frame } from '@/lib/table/types';
import { ruleOf } from './rule';
import type { Model, ModelSummary, Predictor } from './types';

/** Row by row, one for each class. */
export function probabilitiesOf({ members, calibration }: Predictor, frame: Frame): Float64Array {
  const each = members.map((member) =>
    calibrate(member.calibration, predictFitted(member.fitted, frame).scores),
  );
  const weights = members.map(({ weight }) => weight);
  return calibration ? pool(each, weights, calibration) : each[0];
}

/** Whether a row's subject was in the training table. `columns` are the intake's. */
export function knowsSubject(columns: readonly Column[]): (row: number) => boolean {
  const { codes, levels } = columns.at(-1) as CategoryColumn;
  return (row) => codes[row] >= 0 && codes[row] < levels.length;
}

function routed({ summary, predictor, known }: Model, { columns, rows }: Frame): Float64Array {
  if (!known) return probabilitiesOf(predictor, { columns, rows });
  const classCount = summary.classes.length;
  const isKnown = knowsSubject(columns);
  const merged = new Float64Array(rows.length * classCount);
  for (const forKnown of [true, false]) {
    const own = rows.filter((row) => isKnown(row) === forKnown);
    if (own.length === 0) continue;
    const probabilities = forKnown
      ? probabilitiesOf(known, { columns, rows: own })
      : probabilitiesOf(predictor, { columns: columns.slice(0, -1), rows: own });
    for (let i = 0, next = 0; i < rows.length; i++) {
      if (rows[i] === own[next])
        merged.set(probabilities.subarray(next * classCount, ++next * classCount), i * classCount);
    }
  }
  return merged;
}

function labelsOf(summary: ModelSummary, probabilities: Float64Array): Int32Array {
  const { classes, metric, shares } = summary;
  const { threshold, positiveClass } = ruleOf(summary);
  const positive = classes.indexOf(positiveClass);
  const divisors = divisorsFor(metric, shares);
  // Below the threshold the positive class cannot win.
  if (threshold !== null) divisors[positive] = -1;
  return new Int32Array(probabilities.length / classes.length).map((_, row) =>
    threshold !== null && probabilities[row * classes.length + positive] >= threshold
      ? positive
      : decideRow(probabilities, row, divisors),
  );
}

/** The probabilities as they are printed, and the labels that follow from them. */
export function answer(model: Model, frame: Frame): { labels: Int32Array; probabilities: Float64Array } {
  const probabilities = routed(model, frame).map(printed);
  return { labels: labelsOf(model.summary, probabilities), probabilities };
}
