'use client';

import clsx from 'clsx';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { withRole } from '@/components/preview/edits';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { countOf } from '@/components/ui/format';
import { request, useAction } from '@/components/ui/requests';
import type { Verdict } from '@/lib/analysis/report';
import { isActive, type DescribedReport } from '../candidates';
import type { OpenResult } from '../chosen-result';
import { useStartRun } from '../use-start-run';

export function VerdictSentence({
  verdict,
  label,
  children,
}: {
  verdict: Verdict;
  label: string;
  children?: ReactNode;
}) {
  const doubtful = verdict.suspiciousColumns.length > 0 || !verdict.beatsBaseline;
  return (
    <section
      aria-label="Verdict"
      className={clsx(
        'break-inside-avoid rounded-lg p-4 sm:p-5',
        doubtful ? 'bg-warn-soft' : 'bg-accent-soft',
      )}
    >
      <h3
        className={clsx(
          'text-xs font-semibold tracking-wide uppercase',
          doubtful ? 'text-warn' : 'text-accent',
        )}
      >
        {label}
      </h3>
      <p className="mt-1 max-w-4xl text-base leading-snug font-medium tracking-tight wrap-anywhere sm:text-xl">
        {verdict.sentence}
      </p>
      {children}
    </section>
  );
}

interface VerdictPanelProps {
  report: DescribedReport;
  verdict: Verdict;
  tunable: string[];
  follow(): void;
  open: OpenResult;
}

export function VerdictPanel({ report, verdict, tunable, follow, open }: VerdictPanelProps) {
  const active = isActive(report.status);
  const rerun = useStartRun(report.id);
  const tune = useAction(() =>
    request(`/api/analyses/${report.analysisId}/tune`, { method: 'POST' }).then(follow),
  );
  const suspects = verdict.suspiciousColumns;
  const isTuned = (id: string) =>
    report.results.some(
      ({ algorithm, tuned, status }) => algorithm === id && tuned && status !== 'cancelled',
    );
  const untuned = report.results.filter(
    ({ algorithm, tuned }) => !tuned && tunable.includes(algorithm) && !isTuned(algorithm),
  );
  const error = rerun.error ?? tune.error;
  return (
    <VerdictSentence verdict={verdict} label={report.status === 'done' ? 'Verdict' : 'Verdict so far'}>
      <div className="mt-4 flex flex-wrap gap-2">
        {suspects.length > 0 && (
          <Button
            variant="primary"
            busy={rerun.busy}
            onClick={() =>
              rerun.run(
                suspects.reduce((options, name) => withRole(options, name, 'ignored'), report.options),
              )
            }
          >
            Leave {suspects.length > 1 ? 'them' : 'it'} out and run again
          </Button>
        )}
        <Button
          variant={suspects.length === 0 && verdict.beatsBaseline ? 'primary' : 'secondary'}
          onClick={() => open('predict', verdict.best)}
        >
          Predict new rows
          <ArrowRight />
        </Button>
        <Button onClick={() => open('detail', verdict.best)}>See it in detail</Button>
        {!active && untuned.length > 0 && (
          <Button
            busy={tune.busy}
            onClick={tune.run}
            title="Searches for better settings inside each training fold"
          >
            Tune {countOf(untuned.length, 'algorithm')}
          </Button>
        )}
      </div>
      {error && (
        <Callout tone="bad" className="mt-3">
          {error}
        </Callout>
      )}
    </VerdictSentence>
  );
}
