import { preload } from 'swr';
import { requestJson } from '@/components/ui/requests';
import type { AnalysisOptions } from '@/lib/analysis/options';
import type { Preview } from '@/lib/roles/types';
import { previewOptionsOf } from './edits';

export type PreviewKey = [url: string, options: string];

export function previewKey(datasetId: string, options: AnalysisOptions): PreviewKey {
  return [`/api/datasets/${datasetId}/preview`, JSON.stringify(previewOptionsOf(options))];
}

export function fetchPreview([url, options]: PreviewKey): Promise<Preview> {
  return requestJson(url, { method: 'POST', json: JSON.parse(options) });
}

/** Asks for what the dataset's page will ask for first, which then uses this answer. */
export function preloadPreview(datasetId: string): Promise<unknown> {
  return preload(previewKey(datasetId, {}), fetchPreview);
}
