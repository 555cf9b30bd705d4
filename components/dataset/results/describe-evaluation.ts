import { countOf } from '@/components/ui/format';
import type { Overview } from '@/lib/analysis/report';

/** How the scores were measured, in a sentence. */
export function describeEvaluation({ evaluation, dataset }: Overview): string {
  const { scheme, folds, testRows, sampled } = evaluation;
  const columnFor = (role: string) => dataset.columns.find((column) => column.role === role)?.name;
  const group = columnFor('group');
  const how = {
    stratified: `in ${folds} shuffled folds`,
    grouped: `in ${folds} folds that keep ${group ? `each “${group}”` : 'copies of a row'} together`,
    forward: `in ${countOf(folds, 'step')} forward by “${columnFor('time')}”`,
    given: `in the ${folds} folds of “${columnFor('fold')}”`,
  }[scheme];
  return `Every algorithm is scored on the same ${sampled ? 'sample of ' : ''}${countOf(testRows, 'held-out row')}, ${how}.`;
}
