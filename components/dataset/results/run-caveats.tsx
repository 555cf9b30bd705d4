'use client';

import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { countOf, formatCount } from '@/components/ui/format';
import { finishedOf, type DescribedReport } from '../candidates';
import { useStartRun } from '../use-start-run';

/** What kept this run from being complete, each with the way to complete it. */
export function RunCaveats({ report }: { report: DescribedReport }) {
  const rerun = useStartRun(report.id);
  const { status, options, evaluation, dataset } = report;
  const sampledCount = finishedOf(report).filter(({ sample }) => sample).length;
  const samples = [
    sampledCount > 0 && `${countOf(sampledCount, 'algorithm')} trained on a sample`,
    evaluation.sampled &&
      `the scores come from ${formatCount(evaluation.testRows)} of the ${formatCount(dataset.rows)} rows`,
  ].filter(Boolean);
  const again = (label: string, allRows = options.allRows) => (
    <Button size="small" busy={rerun.busy} onClick={() => rerun.run({ ...options, allRows })}>
      {label}
    </Button>
  );
  return (
    <>
      {status === 'failed' && (
        <Callout tone="bad" title="The run failed" action={again('Run again')}>
          {report.error?.message}
        </Callout>
      )}
      {status === 'cancelled' && (
        <Callout action={again('Run again')}>
          The run was stopped. The results that had finished are kept.
        </Callout>
      )}
      {samples.length > 0 && (
        <Callout action={again('Use all rows', true)}>To save time, {samples.join(', and ')}.</Callout>
      )}
      {rerun.error && <Callout tone="bad">{rerun.error}</Callout>}
    </>
  );
}
