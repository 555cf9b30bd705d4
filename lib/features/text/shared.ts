// Algorithms that train on the same rows share one text model, and its scores for the same test rows.
import { memoByIdentity } from '@/lib/core/memo';
import type { CategoryColumn } from '@/lib/table/types';
import { fitText, scoreText, silence, type TextFit, type TextModel } from './model';
import type { Known } from './solver';

/** Text that beats chance by fewer standard errors gives no scores, since learners would only fit their noise. */
const LEAST_EVIDENCE = 2;
/** Enough for five folds and the searches inside them. */
const MOST_KEPT = 32;

const kept = memoByIdentity<CategoryColumn, { inputs: Int32Array[]; fit: TextFit }[]>(() => [], 'kept');

function areEqual(first: Int32Array, second: Int32Array): boolean {
  return first.length === second.length && first.every((value, i) => value === second[i]);
}

/** Found by the rows themselves, since each algorithm's search draws its own, equal, sample. */
export function sharedTextFit(column: CategoryColumn, rows: Int32Array, known: Known): TextFit {
  const inputs = [rows, known.labels, known.parts, Int32Array.of(known.classCount)];
  const entries = kept(column);
  const found = entries.find((entry) => entry.inputs.every((input, i) => areEqual(input, inputs[i])));
  if (found) return found.fit;
  const whole = fitText(column, rows, known);
  const fit = whole.evidence >= LEAST_EVIDENCE ? whole : silence(whole);
  if (entries.push({ inputs, fit }) > MOST_KEPT) entries.shift();
  return fit;
}

export const sharedTextScores = memoByIdentity(
  (model: TextModel) =>
    memoByIdentity(
      (column: CategoryColumn) =>
        memoByIdentity((rows: Int32Array) => scoreText(model, column, rows), 'kept'),
      'kept',
    ),
  'kept',
);
