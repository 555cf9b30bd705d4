import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { sha256 } from '@/lib/corpus/files';
import { BIN } from '@/test/app';
import { generatedCsv } from '@/test/client';
import { type Cluster, countLogged } from './cluster';
import { emptyFolder } from './scenario';

/** Builds a small generated corpus, and returns its results without their times. */
async function build(flags: string[], databaseUrl = ''): Promise<string> {
  const folder = await emptyFolder();
  const entries = [];
  for (let seed = 0; seed < 4; seed++) {
    const [id, file, csv] = [`table-${seed}`, `${seed}.csv`, generatedCsv(300, 5, seed)];
    await writeFile(join(folder, file), csv);
    const source = {
      url: `https://example.invalid/${file}`,
      sha256: sha256(csv),
      origin: null,
      licence: null,
    };
    entries.push({
      id,
      title: id,
      family: id,
      file,
      ...source,
      target: 'class',
      ignore: [],
      missing: [],
      tags: [],
    });
  }
  await writeFile(join(folder, 'manifest.json'), JSON.stringify(entries));
  const args = [
    'corpus',
    'build',
    '--no-tune',
    '--folder',
    folder,
    '--from',
    folder,
    '--cache',
    folder,
    ...flags,
  ];
  await promisify(execFile)(process.execPath, [BIN, ...args], {
    env: { ...process.env, DATABASE_URL: databaseUrl },
  });
  const results = await readFile(join(folder, 'results.jsonl'), 'utf8');
  return results.replace(/"seconds":(\[.*?\]|[\d.e-]+)/g, '');
}

export async function sharedCorpusBuild({ place, workers }: Cluster): Promise<string> {
  const shared = await build(['--queue'], place.databaseUrl);
  assert.equal(shared.trim().split('\n').length, 4);
  assert.equal(shared, await build([]));
  const shares = workers.map((worker) => countLogged(worker, 'corpus job started'));
  assert(Math.min(...shares) > 0, `one worker did it all: ${shares}`);
  return `the workers shared the datasets ${shares.join(' to ')}`;
}
