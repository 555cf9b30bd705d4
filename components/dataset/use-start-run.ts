'use client';

import { useRouter } from 'next/navigation';
import { useTransition } from 'react';
import { requestJson, useAction } from '@/components/ui/requests';
import type { AnalysisOptions } from '@/lib/analysis/options';

/** Starts a new analysis of a stored dataset, and opens it. */
export function useStartRun(datasetId: string) {
  const router = useRouter();
  const [opening, startOpening] = useTransition();
  const start = useAction(async (options: AnalysisOptions) => {
    const { id } = await requestJson<{ id: string }>(`/api/datasets/${datasetId}/analyses`, {
      method: 'POST',
      json: options,
    });
    startOpening(() => router.push(`/datasets/${datasetId}?analysis=${id}`));
  });
  return { ...start, busy: start.busy || opening };
}
