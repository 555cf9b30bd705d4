import { countOf } from '@/components/ui/format';
import type { Overview } from '@/lib/analysis/report';

export function DatasetFacts({ report: { dataset } }: { report: Overview }) {
  const predictors = dataset.columns.filter(({ role }) => role === 'predictor').length;
  return (
    <>
      Predicting <strong className="text-ink font-medium">{dataset.target}</strong> (
      {countOf(dataset.classes.length, 'class', 'classes')}) from {countOf(predictors, 'column')} and{' '}
      {countOf(dataset.rows, 'row')}
    </>
  );
}
