// Which rows a score holds for, and the figures for other rows, in words.
import { countOf, listAll, quote } from '@/lib/core/wording';
import { namedScoreText } from '@/lib/evaluation/score-text';
import { meritOf, type Metric } from '@/lib/evaluation/types';
import type { Alternative } from '@/lib/holdout/alternatives';
import type { Holdout } from '@/lib/roles/types';
import type { Overview } from './report';

/** What release 0.1.0 stored has no decision, but its columns' roles tell most of it. */
export function holdoutOf({ dataset, evaluation }: Overview): Holdout {
  if (evaluation.holdout) return evaluation.holdout;
  const [group, time, fold] = ['group', 'time', 'fold'].map(
    (wanted) => dataset.columns.find(({ role }) => role === wanted)?.name,
  );
  return {
    subject: group ? { column: group, subjects: 0, basis: 'chosen', apart: true } : null,
    twins: null,
    copies: null,
    time: time ? { column: time, basis: 'chosen', forward: true } : null,
    foldColumn: fold ?? null,
  };
}

function knownSubject(column: string | null): string {
  if (!column) return 'a subject already in the table';
  return `${/^[aeio]/i.test(column) ? 'an' : 'a'} ${quote(column)} already in the table`;
}

/** To end a sentence: 'for a new "vendor"', "on later rows". */
export function scopeOf(overview: Overview): string {
  const { subject, twins, time } = holdoutOf(overview);
  const subjects = subject ?? twins;
  const newSubject = subject ? `a new ${quote(subject.column)}` : 'a new subject';
  const parts = [
    time && (time.forward ? 'on later rows' : 'on rows from the same period'),
    subjects && `for ${subjects.apart ? newSubject : knownSubject(subject?.column ?? null)}`,
  ];
  return parts.filter(Boolean).join(' ') || 'on new rows';
}

/** To follow "scored": 'in 5 folds that keep each "vendor" together'. */
export function describeFolds(overview: Overview): string {
  const { subject, twins, copies, time, foldColumn } = holdoutOf(overview);
  const { folds, scheme } = overview.evaluation;
  if (foldColumn) return `in the ${folds} folds of “${foldColumn}”`;
  const kept = [
    subject?.apart && `each “${subject.column}”`,
    twins?.apart && 'near-copies of a row',
    copies?.apart && 'copies of a row',
  ];
  const together = listAll(kept.filter((each) => typeof each === 'string'));
  const keeping = together && ` that keep ${together} together`;
  if (time?.forward) return `in ${countOf(folds, 'step')} forward by “${time.column}”${keeping}`;
  if (folds === 1) return `in one ${keeping ? `split${keeping.replace('keep', 'keeps')}` : 'random split'}`;
  return scheme === 'grouped'
    ? `in ${folds} folds${keeping || ' that keep related rows together'}`
    : `in ${folds} shuffled folds`;
}

/** Those that are better than the headline's score. A quick model's figure says nothing once the best has reached it. */
export function alternativesTo(
  { evaluation: { alternatives = [], metric } }: Overview,
  score: number,
): Alternative[] {
  return alternatives.filter((alternative) => meritOf(metric, alternative.score - score) > 0);
}

export function alternativeSentence(metric: Metric, { for: rows, column, score }: Alternative): string {
  const whom = rows === 'known-subjects' ? `For ${knownSubject(column)}` : 'On rows from the same period';
  return `${whom}, expect about ${namedScoreText(metric, score)}.`;
}
