// What server components may ask for. Each call makes its page dynamic: the services exist only at run time.
import { headers } from 'next/headers';
import { connection } from 'next/server';
import { cache } from 'react';
import type { CorpusDataset } from '@/lib/meta/types';
import { isId } from './api/ids';
import { services } from './services/provider';
import type { DatasetListItem, DatasetReport, OwnDatasetPoint } from './views';

const currentViewer = cache(async () => {
  const requestHeaders = await headers();
  return services().identify(requestHeaders);
});

/** The same array each time. */
export async function getCorpus(): Promise<CorpusDataset[]> {
  await connection();
  return services().corpus;
}

export async function listDatasets(): Promise<DatasetListItem[]> {
  const viewer = await currentViewer();
  return services().reports.list(viewer);
}

/** Read once a request, however many parts of the page ask. */
export const getDatasetReport = cache(
  async (id: string, analysisId?: string): Promise<DatasetReport | null> => {
    const viewer = await currentViewer();
    return isId(id) ? services().reports.ofDataset(viewer, id, analysisId) : null;
  },
);

export async function getOwnPoints(): Promise<OwnDatasetPoint[]> {
  const viewer = await currentViewer();
  return services().reports.points(viewer);
}
