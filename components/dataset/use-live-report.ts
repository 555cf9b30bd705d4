'use client';

import { useEffect, useState } from 'react';
import { requestJson, statusOf } from '@/components/ui/requests';
import type { DatasetReport } from '@/lib/server/views';
import { isActive } from './candidates';

const SHORTEST_PAUSE_MS = 80;
const LONGEST_PAUSE_MS = 2000;

/** A tenth of the time so far, so that a short run appears at once and a long one costs little. */
function pauseAfter(elapsedMs: number): number {
  return document.hidden
    ? LONGEST_PAUSE_MS
    : Math.min(Math.max(elapsedMs / 10, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS);
}

/**
 * Follows an analysis until it ends; `follow` takes it up again after more work is added.
 * Even a finished one is asked once, since the back button restores a page as it first was.
 * It polls, since a browser has six connections for a site and a stream would hold one for each tab.
 */
export function useLiveReport(initial: DatasetReport) {
  const [report, setReport] = useState(initial);
  const [trouble, setTrouble] = useState<'lost' | 'deleted' | null>(null);
  const [attempt, setAttempt] = useState(0);
  const url = `/api/datasets/${initial.id}?analysis=${initial.analysisId}`;

  useEffect(() => {
    const startedAt = Date.now();
    let [wanted, last] = [true, ''];
    /** Whether there is more to come. */
    async function look(): Promise<boolean> {
      try {
        const next = await requestJson<DatasetReport>(url);
        if (!wanted) return false;
        // An equal report would draw every chart again.
        const text = JSON.stringify(next);
        if (text !== last) setReport(next);
        last = text;
        setTrouble(null);
        return isActive(next.status);
      } catch (error) {
        const deleted = statusOf(error) === 404;
        if (wanted) setTrouble(deleted ? 'deleted' : 'lost');
        return !deleted;
      }
    }
    void (async () => {
      while (wanted && (await look()))
        await new Promise((resolve) => setTimeout(resolve, pauseAfter(Date.now() - startedAt)));
    })();
    return () => void (wanted = false);
  }, [url, attempt]);

  return {
    report,
    lost: trouble === 'lost' && isActive(report.status),
    deleted: trouble === 'deleted',
    follow: () => setAttempt((count) => count + 1),
  };
}
