import { Fragment } from 'react';
import { capitalise } from '@/components/ui/format';
import { METRIC_NAMES } from '@/lib/evaluation/types';
import type { DescribedReport } from '../candidates';
import { describeOptions } from '../describe-options';
import { describeEvaluation } from '../results/describe-evaluation';

/** What somebody needs to run the analysis again. */
export function RunFacts({ report }: { report: DescribedReport }) {
  const { dataset, evaluation, options, engineVersion } = report;
  const leftOut = dataset.columns.filter(({ role }) => role === 'ignored').map(({ name }) => name);
  const facts = [
    ['Ranked by', capitalise(METRIC_NAMES[evaluation.metric])],
    ['Testing', describeEvaluation(report)],
    ['Class to find', dataset.positiveClass],
    ['Columns left out', leftOut.join(', ') || 'None'],
    ['Options', describeOptions({ ...options, seed: undefined })],
    ['Engine', `WhichFit ${engineVersion}, seed ${evaluation.seed}`],
  ];
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-6 gap-y-1 text-sm">
      {facts.map(([name, value]) => (
        <Fragment key={name}>
          <dt className="text-muted">{name}</dt>
          <dd className="wrap-anywhere">{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
