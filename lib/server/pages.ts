// What server components may ask for. Each call makes its page dynamic: the services exist only at run time.
import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { cache } from 'react';
import type { CorpusDataset } from '@/lib/recommend/types';
import type { Design, StudyKind } from '@/lib/studies/evidence-types';
import { isId } from './api/ids';
import type { MyCorpus } from './corpus-views';
import { services } from './services/provider';
import { ASKED_FOR, signInAddress } from './sign-in-address';
import type { Viewer } from './viewer';
import type { DatasetListItem, DatasetReport, ModelView, OwnDatasetPoint, Token } from './views';

/** Null for a stranger. */
export const getViewer = cache(async () => {
  const requestHeaders = await headers();
  return services().identify(requestHeaders);
});

/** Sends a stranger to sign in, and from there back to this page. */
async function currentViewer(): Promise<Viewer> {
  return (await getViewer()) ?? redirect(signInAddress((await headers()).get(ASKED_FOR) ?? '/'));
}

/** Null where there are no accounts. */
export async function getAccount(): Promise<{ email: string; tokens: Token[] } | null> {
  const viewer = await currentViewer();
  return viewer.email ? { email: viewer.email, tokens: await services().access().listTokens(viewer) } : null;
}

/** Read once a request, however many parts of the page ask. */
export const getCollection = cache(async () => {
  const viewer = await currentViewer();
  return services().corpus.collection(viewer);
});

/** The datasets that the viewer has chosen: the same array until they change. */
export async function getCorpus(): Promise<CorpusDataset[]> {
  const { datasets, source } = await getCollection();
  return datasets[source];
}

export async function getMyCorpus(): Promise<MyCorpus> {
  const viewer = await currentViewer();
  return services().myCorpus.read(viewer);
}

export async function getStudied<Kind extends StudyKind>(kind: Kind, design: Design) {
  const viewer = await currentViewer();
  return services().corpus.studied(viewer, kind, design);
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

export async function listUploadedModels(): Promise<ModelView[]> {
  const viewer = await currentViewer();
  return services().models.listUploaded(viewer);
}

export const getModel = cache(async (id: string): Promise<ModelView | null> => {
  const viewer = await currentViewer();
  return isId(id) ? services().models.view(viewer, id) : null;
});

export async function getOwnPoints(): Promise<OwnDatasetPoint[]> {
  const viewer = await currentViewer();
  return services().reports.points(viewer);
}
