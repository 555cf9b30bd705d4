import { AlgorithmName } from '@/components/ui/catalog';
import { METRIC_NAMES } from '@/lib/evaluation/types';
import type { RunSummary } from '@/lib/server/views';
import { formatScore } from './candidates';
import { StatusBadge } from './status-badge';

/** A run in one line: its best result so far, and its status unless it is done. */
export function RunOutcome({ run }: { run: RunSummary | null }) {
  return (
    <span className="inline-flex flex-wrap items-center gap-x-3 gap-y-0.5 text-sm">
      {run?.status !== 'done' && <StatusBadge status={run?.status ?? 'stored'} />}
      {run?.best && run.metric && (
        <>
          <AlgorithmName id={run.best.algorithm} tuned={run.best.tuned} />
          <span className="text-muted whitespace-nowrap">
            <strong className="text-ink font-semibold tabular-nums">
              {formatScore(run.metric, run.best.score)}
            </strong>{' '}
            {METRIC_NAMES[run.metric]}
          </span>
        </>
      )}
    </span>
  );
}
