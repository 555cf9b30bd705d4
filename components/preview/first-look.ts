import type { AnalysisOptions } from '@/lib/analysis/options';
import type { Preview } from '@/lib/roles/types';

/** The preview of a large file's first part, and what was chosen in it during the upload. */
export interface FirstLook {
  preview: Preview;
  options: AnalysisOptions;
}

let latest: { datasetId: string; look: FirstLook } | null = null;

/** Keeps a first look across the move to the dataset's page, which shows it until the whole file is read. */
export function handOver(datasetId: string, look: FirstLook) {
  latest = { datasetId, look };
}

export function firstLookAt(datasetId: string): FirstLook | null {
  return latest?.datasetId === datasetId ? latest.look : null;
}
