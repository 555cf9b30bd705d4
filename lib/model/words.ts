// A model in sentences, alike on pages and in the terminal.
import { countOf, formatCount, quote } from '@/lib/core/wording';
import { namedScoreText, scoreText } from '@/lib/evaluation/score-text';
import type { ModelSummary } from './types';

export function modelText({
  name,
  members,
  table,
  target,
  metric,
  promise,
  knownSubjects,
}: ModelSummary): string {
  const bySubject = knownSubjects
    ? ` for a new ${quote(knownSubjects.column)}, and ${scoreText(metric, knownSubjects.score)} for a known one`
    : '';
  const settings = members.length > 1 ? [] : Object.entries(members[0].settings);
  const what = members.length > 1 ? `a blend of ${members.length} classifiers` : name;
  const how =
    settings.length > 0 ? ` (${settings.map(([key, value]) => `${key} ${value ?? 'none'}`).join(', ')})` : '';
  const fewest = Math.min(...members.map(({ trainingRows }) => trainingRows));
  const sample =
    fewest < table.rows
      ? `${members.length > 1 ? 'at least ' : 'a sample of '}${formatCount(fewest)} of `
      : '';
  return `Predicting ${quote(target)} with ${what}${how}, trained on ${sample}the ${countOf(table.rows, 'row')} of ${quote(table.name)}. Cross-validation found ${namedScoreText(metric, promise.score)}${bySubject}.`;
}

/** What somebody who is given the model's file can learn from it, beyond the names of columns and their levels. */
export function privacyText({ holdsRows, knownSubjects }: ModelSummary): string | null {
  const held = [
    holdsRows && 'training rows',
    knownSubjects && `every ${quote(knownSubjects.column)} of the table`,
  ].filter(Boolean);
  return held.length > 0
    ? `The model's file holds ${held.join(' and ')}, so share it only as you would the table.`
    : null;
}
