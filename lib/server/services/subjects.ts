import { findAnalysis } from '@/lib/store/analyses';
import type { Client, OwnerId } from '@/lib/store/database';
import { findFile } from '@/lib/store/datasets';
import { findModelHandle } from '@/lib/store/models';
import { notFound } from '../refusal';
import type { Viewer } from '../viewer';

type Find = (db: Client, ownerId: OwnerId, id: string) => Promise<unknown>;

/** What can be deleted while a request works on it, by its place in the API. */
const SUBJECTS: Record<string, [name: string, find: Find] | undefined> = {
  datasets: ['dataset', findFile],
  analyses: ['analysis', findAnalysis],
  models: ['model', findModelHandle],
};

export async function assertExists(
  db: Client,
  { ownerId }: Viewer,
  collection: string,
  id: string,
): Promise<void> {
  const subject = SUBJECTS[collection];
  if (!subject) return;
  const [name, find] = subject;
  if (!(await find(db, ownerId, id))) notFound(name);
}
