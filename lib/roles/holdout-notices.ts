// The wording of how rows are held out.
import type { Notice } from '@/lib/core/notice';
import { countOf, quote } from '@/lib/core/wording';
import type { Holdout } from './types';

function subjectNotice({ subject }: Holdout): Notice | null {
  if (!subject || subject.basis === 'chosen') return null;
  const { column, subjects, basis, apart } = subject;
  const found =
    basis === 'named'
      ? `${quote(column)} identifies ${countOf(subjects, 'subject')}, some with several rows.`
      : `A quick model does clearly better on values of ${quote(column)} that it has met than on new ones, so its ${countOf(subjects, 'value')} are taken to be subjects.`;
  const effect = apart
    ? "Each subject's rows stay in one fold, so the scores hold for new subjects."
    : 'Their rows are spread over the folds, so the scores hold only for subjects already in the table.';
  const code = apart ? 'grouped-by-subject' : 'same-subjects';
  return { code, level: 'info', message: `${found} ${effect}`, columns: [column], options: ['sameSubjects'] };
}

function twinsNotice({ twins }: Holdout): Notice | null {
  if (!twins) return null;
  const found = `${countOf(twins.rows, 'row')} nearly repeat another row, as if one subject were recorded again, and a quick model does clearly better on a row whose twin it has met.`;
  const effect = twins.apart
    ? 'Twins stay in one fold, so the scores hold for new subjects.'
    : 'They are spread over the folds, so the scores hold only for subjects already in the table.';
  const code = twins.apart ? 'grouped-by-twins' : 'same-subjects';
  return { code, level: 'info', message: `${found} ${effect}`, options: ['sameSubjects'] };
}

function copiesNotice({ copies }: Holdout, rows: number): Notice | null {
  if (!copies) return null;
  const found = `${countOf(copies.rows, 'row')} (${Math.round((100 * copies.rows) / rows)}%) are duplicates of other rows in every predictor.`;
  const effect = copies.apart
    ? 'Copies stay in one fold, so no row is tested on a model that has seen it.'
    : 'They lie in different folds, which flatters algorithms that memorise rows. Remove the copies.';
  return { code: 'duplicate-rows', level: copies.apart ? 'info' : 'warning', message: `${found} ${effect}` };
}

function timeNotice({ time }: Holdout): Notice | null {
  if (!time || time.basis === 'chosen') return null;
  const found = `A quick model does clearly worse on later rows, by ${quote(time.column)}, than on shuffled ones.`;
  const effect = time.forward
    ? 'So each row is tested only after earlier rows, and the scores hold for the future.'
    : 'The rows are shuffled all the same, so the scores will not hold for the future.';
  return {
    code: time.forward ? 'forward-in-time' : 'date-without-time',
    level: time.forward ? 'info' : 'warning',
    message: `${found} ${effect}`,
    columns: [time.column],
    options: ['shuffle'],
  };
}

export function holdoutNotices(holdout: Holdout, rows: number): Notice[] {
  return [subjectNotice, twinsNotice, copiesNotice, timeNotice].flatMap((word) => word(holdout, rows) ?? []);
}
