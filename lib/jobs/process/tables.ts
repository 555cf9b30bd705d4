import { LRUCache } from 'lru-cache';
import type { AnalysisOptions } from '@/lib/analysis/options';
import { type Analysis, prepareAnalysis, readOptionsOf } from '@/lib/analysis/pipeline';
import { forgetMemos } from '@/lib/core/memo';
import { readTable } from '@/lib/read';
import { fileSource } from '@/lib/read/source';
import type { Table } from '@/lib/table/types';

/** A file on this machine's disk. What is at a path never changes. */
export interface LocalFile {
  path: string;
  fileName: string;
  bytes: number;
}

export interface TableInput {
  file: LocalFile;
  options: AnalysisOptions;
}

interface Entry {
  table: Table;
  latest?: { key: string; analysis: Analysis };
}

/** About 32 MB of numbers. A larger table is kept too, but alone. */
const MAX_CELLS = 4_000_000;
/** A file of this size is likely to fill the cache by itself. */
const FILLS_CACHE_BYTES = 16 << 20;

const entries = new LRUCache<string, Entry>({
  max: 16,
  maxSize: MAX_CELLS,
  sizeCalculation: ({ table }) => Math.min(MAX_CELLS, table.rows * table.columns.length + 1),
  ttl: 10 * 60_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

async function entryOf({ file, options }: TableInput): Promise<Entry> {
  const readOptions = readOptionsOf(options);
  const key = JSON.stringify([file.path, readOptions]);
  let entry = entries.get(key);
  if (!entry) {
    // Evicted before the reading, so that two large tables are never held at once.
    if (file.bytes > FILLS_CACHE_BYTES) {
      entries.clear();
      globalThis.gc?.();
    }
    entry = { table: await readTable(fileSource(file.path, file.fileName), readOptions) };
    entries.set(key, entry);
  }
  return entry;
}

export async function tableOf(input: TableInput): Promise<Table> {
  return (await entryOf(input)).table;
}

export async function analysisOf(input: TableInput): Promise<Analysis> {
  const entry = await entryOf(input);
  const key = JSON.stringify(input.options);
  if (entry.latest?.key !== key)
    entry.latest = { key, analysis: prepareAnalysis(entry.table, input.options) };
  return entry.latest.analysis;
}

const MOST_LITTER_BYTES = 50 << 20;
let tidyBytes = 0;

/** Once tasks have left much behind, frees what they sorted and encoded, before the next adds its own. */
export function makeRoom(): void {
  if (!globalThis.gc || process.memoryUsage.rss() < tidyBytes + MOST_LITTER_BYTES) return;
  forgetMemos();
  globalThis.gc();
  tidyBytes = process.memoryUsage.rss();
}
