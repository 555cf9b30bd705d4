'use client';

import { withRole } from '@/components/preview/edits';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Disclosure } from '@/components/ui/disclosure';
import { countOf, formatCount } from '@/components/ui/format';
import { finishedOf, type DescribedReport } from '../candidates';
import { Notices } from '../notices';
import { useStartRun } from '../use-start-run';

/** Reasons to read the scores with care, each with its remedy where a new run is one. */
export function RunCaveats({ report }: { report: DescribedReport }) {
  const rerun = useStartRun(report.id);
  const { status, options, evaluation, dataset } = report;
  const sampledCount = finishedOf(report).filter(({ sample }) => sample).length;
  const samples = [
    sampledCount > 0 && `${countOf(sampledCount, 'algorithm')} trained on a sample`,
    evaluation.sampled &&
      `the scores come from ${formatCount(evaluation.testRows)} of the ${formatCount(dataset.rows)} rows`,
  ].filter(Boolean);
  const warnings = report.notices.filter(({ level }) => level === 'warning');
  const shuffled = warnings.find(({ code }) => code === 'date-without-time');
  const others = warnings.filter((notice) => notice !== shuffled);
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
      {samples.length > 0 && (
        <Callout action={again('Use all rows', { ...options, allRows: true })}>
          To save time, {samples.join(', and ')}.
        </Callout>
      )}
      {shuffled?.columns && (
        <Callout
          tone="warn"
          action={again('Test on later rows', withRole(options, shuffled.columns[0], 'time'))}
        >
          {shuffled.message}
        </Callout>
      )}
      {others.length > 1 ? (
        <Disclosure
          summary={<span className="text-warn">{countOf(others.length, 'warning')} about the table</span>}
        >
          <Notices notices={others} />
        </Disclosure>
      ) : (
        <Notices notices={others} />
      )}
      {rerun.error && <Callout tone="bad">{rerun.error}</Callout>}
    </div>
  );
}
