'use client';

import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Disclosure } from '@/components/ui/disclosure';
import { countOf, formatCount } from '@/components/ui/format';
import { finishedOf, type DescribedReport } from '../candidates';
import { Notices } from '../notices';
import { useStartRun } from '../use-start-run';
import { foldSwitches } from './fold-switches';

/** Reasons to read the scores with care, each with its remedy where a new run is one. */
export function RunCaveats({ report }: { report: DescribedReport }) {
  const rerun = useStartRun(report.id);
  const { status, options, evaluation, dataset } = report;
  // A race is explained beside its learning curves.
  const sampledCount = finishedOf(report).filter(({ sample }) => sample).length;
  const samples = [
    sampledCount > 0 && `${countOf(sampledCount, 'algorithm')} trained on a sample`,
    evaluation.sampled &&
      `the scores come from ${formatCount(evaluation.testRows)} of the ${formatCount(dataset.rows)} rows`,
  ].filter(Boolean);
  // A warning that shuffling brought about is worded by its switch.
  const warnings = report.notices.filter(
    ({ level, options }) => level === 'warning' && !options?.includes('shuffle'),
  );
  const again = (label: string, next = options) => (
    <Button size="small" busy={rerun.busy} onClick={() => rerun.run(next)}>
      {label}
    </Button>
  );
  return (
    <div className="space-y-2 empty:hidden">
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
      {samples.length > 0 && !evaluation.course && (
        <Callout action={again('Use all rows', { ...options, allRows: true })}>
          To save time, {samples.join(', and ')}.
        </Callout>
      )}
      {foldSwitches(report).map(({ text, label, options, hopeful }) => (
        <Callout key={label} tone={hopeful ? 'warn' : 'neutral'} action={again(label, options)}>
          {text}
        </Callout>
      ))}
      {warnings.length > 1 ? (
        <Disclosure
          summary={<span className="text-warn">{countOf(warnings.length, 'warning')} about the table</span>}
        >
          <Notices notices={warnings} />
        </Disclosure>
      ) : (
        <Notices notices={warnings} />
      )}
      {rerun.error && <Callout tone="bad">{rerun.error}</Callout>}
    </div>
  );
}
