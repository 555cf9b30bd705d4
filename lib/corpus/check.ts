import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { readRecords, selectEntries, type BuildOptions } from './build';
import { readManifest } from './manifest';

/** Where two results differ, times aside. */
function differences(shipped: unknown, fresh: unknown, path: string): string[] {
  if (typeof shipped === 'number' && typeof fresh === 'number') {
    if (Math.abs(shipped - fresh) <= 1e-6 * Math.max(1, Math.abs(fresh))) return [];
  } else if (shipped instanceof Object && fresh instanceof Object) {
    const keys = [...new Set([...Object.keys(shipped), ...Object.keys(fresh)])].filter(
      (key) => key !== 'seconds',
    );
    return keys.flatMap((key) =>
      differences(Reflect.get(shipped, key), Reflect.get(fresh, key), `${path}.${key}`),
    );
  }
  return shipped === fresh
    ? []
    : [`${path} is ${JSON.stringify(shipped)}, but the engine gives ${JSON.stringify(fresh)}`];
}

/** Recomputes datasets from nothing, and lists where the stored results are stale. */
export async function checkCorpus(
  options: Pick<BuildOptions, 'manifest' | 'out' | 'from' | 'only' | 'lanes' | 'runTask'>,
): Promise<string[]> {
  const entries = selectEntries(await readManifest(options.manifest), options.only);
  const records = await readRecords(options.out);
  const cache = await mkdtemp(join(tmpdir(), 'whichfit-check-'));
  const stale: string[] = [];
  try {
    await pLimit(options.lanes).map(entries, async (entry) => {
      const fresh = await options.runTask({ entry, from: options.from, cache, tune: true });
      const stored = records.get(entry.id);
      stale.push(...(stored ? differences(stored, fresh, entry.id) : [`${entry.id} has no results`]));
    });
  } finally {
    await rm(cache, { recursive: true, force: true });
  }
  return stale;
}
