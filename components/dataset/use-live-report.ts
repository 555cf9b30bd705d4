'use client';

import { useEffect, useState } from 'react';
import type { DatasetReport } from '@/lib/server/views';
import { isActive } from './candidates';

/**
 * Follows an analysis until it ends; `follow` takes it up again after more work is added.
 * Even a finished one is asked once, since the back button restores a page as it first was.
 */
export function useLiveReport(initial: DatasetReport) {
  const [report, setReport] = useState(initial);
  const [lost, setLost] = useState(false);
  const [attempt, setAttempt] = useState(0);
  const url = `/api/datasets/${initial.id}/events?analysis=${initial.analysisId}`;

  useEffect(() => {
    const events = new EventSource(url);
    events.onmessage = ({ data }) => {
      const next: DatasetReport = JSON.parse(data);
      setReport(next);
      setLost(false);
      if (!isActive(next.status)) events.close();
    };
    events.onerror = () => setLost(true);
    return () => events.close();
  }, [url, attempt]);

  return { report, lost: lost && isActive(report.status), follow: () => setAttempt((count) => count + 1) };
}
