'use client';

import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { ProgressBar } from '@/components/ui/meter';
import { request, useAction } from '@/components/ui/requests';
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
  const running = results.filter(({ status }) => status === 'running').map(nameOf);
  const waiting = report.status === 'queued' ? 'Waiting for its turn' : 'Getting ready';
  return (
    <div className="space-y-3">
      <div className="flex items-center gap-5">
        <div className="min-w-0 flex-1 space-y-2">
          <p role="status" className="truncate text-sm">
            <span className="font-medium">
              {results.length > 0 ? `${ended} of ${results.length} finished` : waiting}
            </span>
            {running.length > 0 && <span className="text-muted"> · running {running.join(' · ')}</span>}
          </p>
          <ProgressBar label="Algorithms finished" share={ended / (results.length || 1)} />
        </div>
        <Button busy={cancel.busy} onClick={cancel.run}>
          {ended > 0 ? 'Stop here' : 'Cancel'}
        </Button>
      </div>
      {cancel.error && <Callout tone="bad">{cancel.error}</Callout>}
    </div>
  );
}
