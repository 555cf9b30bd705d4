// Adds a user's tables to a corpus folder, and takes them out again.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '@/lib/core/errors';
import { quote, quoteSome } from '@/lib/core/wording';
import { withOwnTables } from '@/lib/recommend/families';
import { shareRows } from '@/lib/recommend/sketch';
import { writeWhole } from './files';
import { CORPUS_FILES, readResults, shippedFolder } from './folder';
import type { CorpusRecord } from './task';

const resultsIn = (folder: string) => join(folder, 'results.jsonl');

function writeResults(folder: string, records: CorpusRecord[]): Promise<void> {
  return writeWhole(resultsIn(folder), records.map((record) => `${JSON.stringify(record)}\n`).join(''));
}

/** A folder without results gets the shipped corpus, or nothing if it is to be `empty`. No file is overwritten. */
export async function startFolder(folder: string, empty = false): Promise<void> {
  if (existsSync(resultsIn(folder))) return;
  if (empty) return writeResults(folder, []);
  for (const file of CORPUS_FILES.filter((name) => !existsSync(join(folder, name))))
    await writeWhole(join(folder, file), await readFile(join(shippedFolder(), file)));
}

/** The same rows and target under the same name replace their entry. Another table of that name is numbered. */
export async function addToFolder(folder: string, record: CorpusRecord) {
  const records = readResults(folder);
  const earlier = records.find(
    ({ own, title, target }) =>
      own &&
      record.own &&
      title === record.title &&
      target === record.target &&
      shareRows(own.sketch, record.own.sketch),
  );
  const others = records.filter((other) => other !== earlier);
  let id = earlier?.id ?? record.id;
  for (let copy = 2; others.some((other) => other.id === id); copy++) id = `${record.id} (${copy})`;
  await writeResults(folder, withOwnTables(others, [{ ...record, id, family: `own:${id}` }]));
  return { id, replaced: earlier !== undefined, datasets: others.length + 1 };
}

export async function removeFromFolder(folder: string, ids: readonly string[]): Promise<void> {
  const records = readResults(folder);
  const added = records.filter(({ own }) => own).map(({ id }) => id);
  const unknown = ids.find((id) => !added.includes(id));
  if (unknown !== undefined)
    throw new InputError(
      'unknown-dataset',
      `No table was added as ${quote(unknown)}. The added ones are: ${quoteSome(added) || 'none'}.`,
    );
  await writeResults(
    folder,
    records.filter(({ id }) => !ids.includes(id)),
  );
}
