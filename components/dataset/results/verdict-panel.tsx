'use client';

import clsx from 'clsx';
import { ArrowRight, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { withRole } from '@/components/preview/edits';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { countOf } from '@/components/ui/format';
import { request, useAction } from '@/components/ui/requests';
import type { Verdict } from '@/lib/analysis/report';
import { isActive, resultOf, type DescribedReport } from '../candidates';
import type { OpenResult } from '../chosen-result';
import { useStartRun } from '../use-start-run';

export function VerdictText({
  report,
  verdict,
  children,
}: {
  report: DescribedReport;
  verdict: Verdict;
  children?: ReactNode;
}) {
  const doubtful = verdict.suspiciousColumns.length > 0 || !verdict.beatsBaseline;
  return (
    <section
      aria-label="Verdict"
      className={clsx(
        'break-inside-avoid rounded-xl p-4 wrap-anywhere sm:p-6',
        doubtful ? 'bg-warn-soft' : 'bg-accent-soft',
      )}
    >
      <h2
        className={clsx(
          'text-xs font-semibold tracking-wide uppercase',
          doubtful ? 'text-warn' : 'text-accent',
        )}
      >
        {report.status === 'done' ? 'Verdict' : 'Verdict so far'}
      </h2>
      <p className="mt-1 max-w-4xl text-lg leading-snug font-semibold tracking-tight sm:text-2xl">
        {verdict.headline}
      </p>
      {verdict.caveats.map((caveat) => (
        <p key={caveat} className="mt-2 flex max-w-4xl gap-2 text-sm font-medium">
          <TriangleAlert className="text-warn mt-0.5 size-4 shrink-0" />
          {caveat}
        </p>
      ))}
      {verdict.reasons.length > 0 && (
        <p className="text-muted mt-2 max-w-4xl text-sm">{verdict.reasons.join(' ')}</p>
      )}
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
  const isReady = resultOf(report, verdict.best) !== undefined;
  const error = rerun.error ?? tune.error;
  return (
    <VerdictText report={report} verdict={verdict}>
      <div className="mt-4 flex flex-wrap gap-2 empty:hidden">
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
        {isReady && (
          <>
            <Button
              variant={suspects.length === 0 && verdict.beatsBaseline ? 'primary' : 'secondary'}
              onClick={() => open('predict', verdict.best)}
            >
              Predict new rows
              <ArrowRight />
            </Button>
            <Button onClick={() => open('detail', verdict.best)}>See it in detail</Button>
          </>
        )}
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
    </VerdictText>
  );
}
