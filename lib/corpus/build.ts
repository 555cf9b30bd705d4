import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import pLimit from 'p-limit';
import { InputError, messageOf } from '@/lib/core/errors';
import { writeWhole } from './files';
import { readManifest } from './manifest';
import { parseLines } from './folder';
import type { CorpusRecord, CorpusTask } from './task';

export interface BuildOptions extends Pick<CorpusTask, 'from' | 'cache' | 'tune'> {
  manifest: string;
  /** The results file: one dataset a line, in the manifest's order. */
  out: string;
  /** Ids to build; the other datasets' lines stay as they are. */
  only?: string[];
  /** How many tasks are under way at once. */
  lanes: number;
  runTask(task: CorpusTask): Promise<CorpusRecord>;
  onProgress?(progress: { id: string; finished: number; total: number }): void;
}

export interface BuildSummary {
  built: number;
  /** These keep their earlier results, if they had any. */
  failures: { id: string; message: string }[];
}

export async function readRecords(path: string): Promise<Map<string, CorpusRecord>> {
  const records = existsSync(path) ? parseLines<CorpusRecord>(await readFile(path, 'utf8')) : [];
  return new Map(records.map((record) => [record.id, record]));
}

export function selectEntries<Entry extends { id: string }>(entries: Entry[], only?: string[]): Entry[] {
  const unknown = only?.find((id) => !entries.some((entry) => entry.id === id));
  if (unknown) throw new InputError('unknown-dataset', `The manifest has no dataset "${unknown}".`);
  return entries.filter((entry) => only?.includes(entry.id) ?? true);
}

/** Saves after every dataset, so a build that is stopped resumes where it was. */
export async function buildCorpus(options: BuildOptions): Promise<BuildSummary> {
  const { from, cache, tune, out } = options;
  const entries = await readManifest(options.manifest);
  const chosen = selectEntries(entries, options.only);
  const records = await readRecords(out);
  const lines = new Map([...records].map(([id, record]) => [id, `${JSON.stringify(record)}\n`]));
  // Tables that were added from a user's own files have no line in the manifest.
  const added = [...records.values()].filter(({ own }) => own);
  const summary: BuildSummary = { built: 0, failures: [] };
  let saved = Promise.resolve();

  await pLimit(options.lanes).map(chosen, async (entry) => {
    const { id } = entry;
    try {
      lines.set(
        id,
        `${JSON.stringify(await options.runTask({ entry, from, cache, tune, known: records.get(id) }))}\n`,
      );
      summary.built++;
    } catch (error) {
      summary.failures.push({ id, message: messageOf(error) });
    }
    await (saved = saved.then(() =>
      writeWhole(out, [...entries, ...added].map((each) => lines.get(each.id) ?? '').join('')),
    ));
    options.onProgress?.({ id, finished: summary.built + summary.failures.length, total: chosen.length });
  });
  return summary;
}
