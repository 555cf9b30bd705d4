// The corpus as one person has it: the shipped datasets, their own entries and their imported scores, all from the
// database. What is remembered is found by a version that is read afresh each time, so no process serves a stale one.
import { gzipSync } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { memoByIdentity } from '@/lib/core/memo';
import { sha256 } from '@/lib/corpus/files';
import type { ShippedCorpus } from '@/lib/corpus/shipped';
import { withOwnTables } from '@/lib/recommend/families';
import { importedId } from '@/lib/recommend/imported';
import type { CorpusDataset, CorpusSource, ImportedScores } from '@/lib/recommend/types';
import { readCorpus, readCorpusHash } from '@/lib/store/corpus';
import {
  findOwner,
  listEntries,
  readRecords,
  readSource,
  type EntryOutline,
} from '@/lib/store/corpus-entries';
import { listImports, readImportedScores } from '@/lib/store/corpus-imports';
import type { Database, OwnerId } from '@/lib/store/database';
import type { HandedCorpus } from './process/corpus';

export interface Collection {
  shipped: ShippedCorpus & Pick<HandedCorpus, 'hash'>;
  /** The same arrays for as long as nothing changes. Each holds nothing of anybody else's. */
  datasets: Record<CorpusSource, CorpusDataset[]>;
  /** The owner's switch, or `both` while they have no entry. */
  source: CorpusSource;
}

type Caches = { [Part in 'shipped' | 'datasets']: LRUCache<string, Promise<Collection[Part]>> };

const cachesOf = memoByIdentity<Database, Caches>(() => ({
  shipped: new LRUCache({ max: 1 }),
  datasets: new LRUCache({ max: 16 }),
}));

function remembered<Value>(cache: LRUCache<string, Promise<Value>>, key: string, load: () => Promise<Value>) {
  const value = cache.get(key) ?? load();
  cache.set(key, value);
  value.catch(() => cache.delete(key));
  return value;
}

export async function shippedOf(database: Database): Promise<Collection['shipped']> {
  const hash = await readCorpusHash(database);
  return remembered(cachesOf(database).shipped, hash, async () => ({
    ...(await readCorpus(database)),
    hash,
  }));
}

/** A dataset's name, with the target where its entries would look alike. */
export function titleOf({ name, target }: EntryOutline, all: readonly EntryOutline[]): string {
  return all.some((other) => other.name === name && other.target !== target) ? `${name} (${target})` : name;
}

export async function collectionOf(database: Database, ownerId: OwnerId): Promise<Collection> {
  const { prisma } = database;
  const [shipped, entries, imports] = await Promise.all([
    shippedOf(database),
    listEntries(prisma, ownerId),
    listImports(prisma, ownerId),
  ]);
  if (entries.length + imports.length === 0)
    return {
      shipped,
      datasets: { both: shipped.datasets, shipped: shipped.datasets, mine: [] },
      source: 'both',
    };

  const key = sha256(JSON.stringify([ownerId, shipped.hash, entries, imports]));
  const datasets = await remembered(cachesOf(database).datasets, key, async () => {
    const [records, scores] = await Promise.all([
      readRecords(prisma, ownerId),
      readImportedScores(prisma, ownerId),
    ]);
    const own = entries.flatMap((entry): CorpusDataset[] => {
      const [record, { datasetId }] = [records.get(entry.id), entry];
      return record?.own
        ? [
            {
              ...record,
              title: titleOf(entry, entries),
              family: `own:${datasetId}`,
              own: { ...record.own, datasetId },
            },
          ]
        : [];
    });
    const imported = new Map<string, Record<string, ImportedScores>>();
    for (const { importId, corpusId, ...values } of scores) {
      const name = imports.find(({ id }) => id === importId)?.name;
      if (name !== undefined)
        imported.set(corpusId, { ...imported.get(corpusId), [importedId(name)]: values });
    }
    const both = withOwnTables(shipped.datasets, own).map((dataset) => ({
      ...dataset,
      imported: imported.get(dataset.id),
    }));
    return {
      both,
      shipped: both.filter((dataset) => !dataset.own),
      mine: both.filter((dataset) => dataset.own),
    };
  });
  return { shipped, datasets, source: datasets.mine.length > 0 ? await readSource(prisma, ownerId) : 'both' };
}

/** A ranking reads neither trials nor tuned results, which are most of a record. */
const forRanking = (dataset: CorpusDataset): CorpusDataset => ({
  ...dataset,
  trials: {},
  tuned: {},
  metaFeatureNotes: {},
});

const packed = memoByIdentity(({ datasets, calibrations }: ShippedCorpus) =>
  gzipSync(JSON.stringify({ datasets: datasets.map(forRanking), calibrations })),
);

/** What a job process needs to rank a dataset for its owner. Without a dataset, the shipped corpus alone. */
export async function handOver(database: Database, datasetId?: string): Promise<HandedCorpus> {
  const owner = datasetId ? await findOwner(database.prisma, datasetId) : null;
  const collection = owner && (await collectionOf(database, owner.ownerId));
  const shipped = collection?.shipped ?? (await shippedOf(database));
  const source = collection?.source ?? 'shipped';
  const own = collection && source !== 'shipped' ? collection.datasets.mine.map(forRanking) : [];
  return { hash: shipped.hash, shipped: packed(shipped), own, source, datasetId };
}
