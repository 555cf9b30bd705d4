'use client';

import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { BLEND_LOOK } from '@/components/ui/catalog';
import { formatCount } from '@/components/ui/format';
import { ProgressBar } from '@/components/ui/meter';
import { request, useAction } from '@/components/ui/requests';
import { measuredOf } from '@/lib/analysis/report';
import type { DatasetReport } from '@/lib/server/views';
import { isActive } from '../candidates';
import { useCandidateName } from '../chosen-result';

export function Progress({ report, follow }: { report: DatasetReport; follow(): void }) {
  const nameOf = useCandidateName();
  const cancel = useAction(() =>
    request(`/api/analyses/${report.analysisId}/cancel`, { method: 'POST' }).then(follow),
  );
  const results = report.results ?? [];
  const ended = results.filter(({ status }) => !isActive(status)).length;
  const racing = results.filter(({ status }) => status === 'running');
  const running = racing.map(nameOf);
  const sizes = report.evaluation?.course?.sizes ?? [];
  const round = Math.min(...racing.map((result) => measuredOf(result)?.learningCurve?.length ?? 0));
  const raceText =
    sizes[round] &&
    racing.some(({ algorithm }) => algorithm !== BLEND_LOOK.id) &&
    `Round ${round + 1} of ${sizes.length}, on ${formatCount(sizes[round])} rows`;
  const share = raceText ? round / sizes.length : ended / (results.length || 1);
  const waiting = report.status === 'queued' ? 'Waiting for its turn' : 'Getting ready';
  return (
    <div className="space-y-3">
      <div className="flex items-center gap-5">
        <div className="min-w-0 flex-1 space-y-2">
          <p role="status" className="truncate text-sm">
            <span className="font-medium">
              {raceText || (results.length > 0 ? `${ended} of ${results.length} finished` : waiting)}
            </span>
            {running.length > 0 && <span className="text-muted"> · running {running.join(' · ')}</span>}
          </p>
          <ProgressBar label="Algorithms finished" share={share} />
        </div>
        <Button busy={cancel.busy} onClick={cancel.run}>
          {ended > 0 || report.verdict ? 'Stop here' : 'Cancel'}
        </Button>
      </div>
      {cancel.error && <Callout tone="bad">{cancel.error}</Callout>}
    </div>
  );
}
